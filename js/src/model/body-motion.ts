// Moving and pushing a body. Velocities are per 1/60 s.
import { Common } from "../core/common";
import { finite } from "../core/errors";
import { Vector } from "../geometry/vector";
import { settled, stateOf } from "./body-object";
import type { Body } from "./body-types";
import { Change } from "./flags";

export const bodyMotion = {
    /** With `updateVelocity`, the move counts as motion: a static body then carries what rests on it. */
    setPosition(body: Body, position: Vector, updateVelocity?: boolean): void {
        const x = finite(position.x, "Body.setPosition: x");
        const y = finite(position.y, "Body.setPosition: y");
        const state = settled(body);
        if (updateVelocity) {
            state.setVelocity(x - state.x, y - state.y, state.spin);
            state.coasting = true;
        }
        state.moveTo(x, y, state.angle);
    },

    setAngle(body: Body, angle: number, updateVelocity?: boolean): void {
        const target = finite(angle, "Body.setAngle: the angle");
        const state = settled(body);
        if (updateVelocity) {
            state.setVelocity(state.velocityX, state.velocityY, target - state.angle);
            state.coasting = true;
        }
        state.moveTo(state.x, state.y, target);
    },

    translate(body: Body, translation: Vector, updateVelocity?: boolean): void {
        bodyMotion.setPosition(body, Vector.add(settled(body), translation), updateVelocity);
    },

    rotate(body: Body, rotation: number, point?: Vector | null, updateVelocity?: boolean): void {
        if (point) {
            bodyMotion.setPosition(body, Vector.rotateAbout(settled(body), rotation, point), updateVelocity);
        }
        bodyMotion.setAngle(body, body.angle + rotation, updateVelocity);
    },

    /** On a static body that stays where it is, this makes a conveyor. */
    setVelocity(body: Body, velocity: Vector): void {
        const x = finite(velocity.x, "Body.setVelocity: x");
        const y = finite(velocity.y, "Body.setVelocity: y");
        const state = settled(body);
        state.coasting = false;
        state.setVelocity(x, y, state.spin);
    },

    setAngularVelocity(body: Body, velocity: number): void {
        const state = settled(body);
        state.setVelocity(state.velocityX, state.velocityY, finite(velocity, "Body.setAngularVelocity: the velocity"));
        state.coasting = false;
    },

    setSpeed(body: Body, speed: number): void {
        bodyMotion.setVelocity(body, Vector.mult(Vector.normalise(bodyMotion.getVelocity(body)), speed));
    },

    setAngularSpeed(body: Body, speed: number): void {
        bodyMotion.setAngularVelocity(body, Common.sign(body.angularVelocity) * speed);
    },

    getVelocity(body: Body): Vector {
        const state = stateOf(body);
        return { x: state.velocityX, y: state.velocityY };
    },

    getSpeed: (body: Body): number => body.speed,
    getAngularVelocity: (body: Body): number => body.angularVelocity,
    getAngularSpeed: (body: Body): number => body.angularSpeed,

    /** Acts at a point of the world, through the next update. */
    applyForce(body: Body, position: Vector, force: Vector): void {
        const state = stateOf(body).root;
        const x = finite(force.x, "Body.applyForce: force.x");
        const y = finite(force.y, "Body.applyForce: force.y");
        state.torque += finite(
            (position.x - state.x) * y - (position.y - state.y) * x,
            "Body.applyForce: the position",
        );
        state.force.x += x;
        state.force.y += y;
        state.mark(Change.Force);
    },

    /** Lets one body fly by itself, under its own force and drag, as programs do to preview a throw. */
    update(body: Body, deltaTime = Common._baseDelta): void {
        const state = settled(body);
        const frames = (finite(deltaTime, "Body.update: deltaTime") * state.timeScale) / Common._baseDelta;
        const advance = (velocity: number, acceleration: number): number =>
            velocity * (1 - state.frictionAir * frames) + acceleration * Common._baseDelta ** 2 * frames;
        bodyMotion.setVelocity(body, {
            x: advance(state.velocityX, state.force.x / state.mass),
            y: advance(state.velocityY, state.force.y / state.mass),
        });
        bodyMotion.setAngularVelocity(body, advance(state.spin, state.torque / state.inertia));
        state.moveTo(
            state.x + state.velocityX * frames,
            state.y + state.velocityY * frames,
            state.angle + state.spin * frames,
        );
    },

    /** Velocities are always up to date, so this only takes in direct writes. */
    updateVelocities(body: Body): void {
        settled(body);
    },
};
