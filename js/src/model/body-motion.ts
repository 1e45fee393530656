// Moving and pushing a body. Velocities are per 1/60 s.
import { Common } from "../core/common";
import { finite } from "../core/errors";
import { Vector } from "../geometry/vector";
import type { Body } from "./body";
import { framesOf, place, setMotion, settle, wholeOf } from "./placement";

export const bodyMotion = {
    /** With `updateVelocity`, the move counts as motion: a static body then carries what rests on it. */
    setPosition(body: Body, position: Vector, updateVelocity?: boolean): void {
        const x = finite(position.x, "Body.setPosition: x");
        const y = finite(position.y, "Body.setPosition: y");
        const { positionPrev, velocity } = settle(body);
        const shiftX = x - body.position.x;
        const shiftY = y - body.position.y;
        if (updateVelocity) {
            Object.assign(positionPrev, Vector.clone(body.position));
            body.speed = Vector.magnitude(Object.assign(velocity, { x: shiftX, y: shiftY }));
        } else {
            positionPrev.x += shiftX;
            positionPrev.y += shiftY;
        }
        place(body, x, y, body.angle);
    },

    setAngle(body: Body, angle: number, updateVelocity?: boolean): void {
        const target = finite(angle, "Body.setAngle: the angle");
        const turn = target - settle(body).angle;
        body.anglePrev = updateVelocity ? body.angle : body.anglePrev + turn;
        if (updateVelocity) {
            body.angularVelocity = turn;
            body.angularSpeed = Math.abs(turn);
        }
        place(body, body.position.x, body.position.y, target);
    },

    translate(body: Body, translation: Vector, updateVelocity?: boolean): void {
        bodyMotion.setPosition(body, Vector.add(body.position, translation), updateVelocity);
    },

    rotate(body: Body, rotation: number, point?: Vector | null, updateVelocity?: boolean): void {
        if (point) {
            bodyMotion.setPosition(body, Vector.rotateAbout(body.position, rotation, point), updateVelocity);
        }
        bodyMotion.setAngle(body, body.angle + rotation, updateVelocity);
    },

    /** On a static body that stays where it is, this makes a conveyor. */
    setVelocity(body: Body, velocity: Vector): void {
        const x = finite(velocity.x, "Body.setVelocity: x");
        const y = finite(velocity.y, "Body.setVelocity: y");
        setMotion(body, x, y, bodyMotion.getAngularVelocity(body));
    },

    setAngularVelocity(body: Body, velocity: number): void {
        const spin = finite(velocity, "Body.setAngularVelocity: the velocity");
        body.anglePrev = body.angle - spin * framesOf(body);
        body.angularVelocity = spin;
        body.angularSpeed = Math.abs(spin);
    },

    setSpeed(body: Body, speed: number): void {
        bodyMotion.setVelocity(body, Vector.mult(Vector.normalise(bodyMotion.getVelocity(body)), speed));
    },

    setAngularSpeed(body: Body, speed: number): void {
        bodyMotion.setAngularVelocity(body, Common.sign(bodyMotion.getAngularVelocity(body)) * speed);
    },

    getVelocity: (body: Body): Vector =>
        Vector.div(Vector.sub(settle(body).position, body.positionPrev), framesOf(body)),
    getSpeed: (body: Body): number => Vector.magnitude(bodyMotion.getVelocity(body)),
    getAngularVelocity: (body: Body): number => (settle(body).angle - body.anglePrev) / framesOf(body),
    getAngularSpeed: (body: Body): number => Math.abs(bodyMotion.getAngularVelocity(body)),

    /** Acts at a point of the world, at the start of the next update. On a part, it acts on the whole body. */
    applyForce(body: Body, position: Vector, force: Vector): void {
        const whole = wholeOf(body);
        const x = finite(force.x, "Body.applyForce: force.x");
        const y = finite(force.y, "Body.applyForce: force.y");
        const torque = (position.x - whole.position.x) * y - (position.y - whole.position.y) * x;
        whole.torque += finite(torque, "Body.applyForce: the position");
        if (typeof whole.force === "object") {
            whole.force.x += x;
            whole.force.y += y;
        }
    },

    /** Lets one body fly by itself, under its own force and drag, as programs do to preview a throw. */
    update(body: Body, deltaTime = Common._baseDelta): void {
        const frames = (finite(deltaTime, "Body.update: deltaTime") * body.timeScale) / Common._baseDelta;
        const advance = (velocity: number, acceleration: number): number =>
            velocity * (1 - body.frictionAir * frames) + acceleration * Common._baseDelta ** 2 * frames;
        const velocity = bodyMotion.getVelocity(body);
        const x = advance(velocity.x, body.force.x / body.mass);
        const y = advance(velocity.y, body.force.y / body.mass);
        const spin = advance(bodyMotion.getAngularVelocity(body), body.torque / body.inertia);
        place(body, body.position.x + x * frames, body.position.y + y * frames, body.angle + spin * frames);
        setMotion(body, x, y, spin);
    },

    /** Brings `velocity`, `speed` and their angular twins in line with `positionPrev` and `anglePrev`. */
    updateVelocities(body: Body): void {
        bodyMotion.setVelocity(body, bodyMotion.getVelocity(body));
    },
};
