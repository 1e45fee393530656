import { finite } from "../core/errors";
import { Vector } from "../geometry/vector";
import type { BodyState } from "../model/body-state";
import { Change } from "../model/flags";
import { BodyType, type Handle, indexOf } from "../wasm/exports";
import type { Session } from "../wasm/session";
import { colliderOf, writePoints } from "./collider";
import { coulombFriction, drag, FORCE_SCALE, FRAMES_PER_SECOND, withinFall } from "./units";

/** A part of a body, as a shape in the engine. */
export interface ShapeLink {
    readonly part: BodyState;
    readonly handle: Handle;
}

/** What gravity adds to a velocity in one step of `dt` seconds, in px/s, and the leadShare of such a step. */
export interface Fall extends Vector {
    dt: number;
    lead: number;
}

export interface LinkContext {
    readonly session: Session;
    /** By index. */
    readonly shapes: (ShapeLink | undefined)[];
    readonly sleeps: boolean;
    readonly fall: Fall;
}

const ORIGIN = { x: 0, y: 0, angle: 0 };

/** An inertia, per unit of mass, that nothing can turn but that still lets the body spin. */
const UNTURNABLE = 1e12;

/** Keeps a body of the engine in line with a BodyState. */
export class BodyLink {
    handle: Handle = 0;
    type = BodyType.Fixed;
    shapes: readonly ShapeLink[] = [];
    /** From Matter's velocities to the engine's. */
    velocityScale = FRAMES_PER_SECOND;
    /** The last roll call that found the body in the world. */
    seenAt = 0;

    /** These are for static bodies that the program moves. The pose is the one that the engine has. */
    driven = false;
    stillSteps = Infinity;
    x = 0;
    y = 0;
    angle = 0;
    surface: Vector = ORIGIN;

    /** The velocity that the engine has. */
    private velocityX = 0;
    private velocityY = 0;
    private gravityScale = 1;
    private damping = 0;
    private forceScale = FORCE_SCALE;
    private rotationLocked = false;

    constructor(
        readonly state: BodyState,
        private readonly context: LinkContext,
    ) {}

    /** Whether the program, rather than the engine, says where the body is. */
    get isHeld(): boolean {
        return this.state.isStatic || (this.state.isSleeping && !this.context.sleeps);
    }

    /** Tells the engine of changes, except for the moves of a held body that it already has. */
    send(changes: number): void {
        const { state } = this;
        const isNew = this.handle === 0;
        const wasHeld = this.type === BodyType.Fixed || this.driven;
        if (changes & Change.Definition || wasHeld !== this.isHeld || (this.rotationLocked && state.spin !== 0)) {
            this.define();
        }
        if (changes & Change.Geometry) {
            this.sendGeometry();
        }
        if (changes & (Change.Geometry | Change.Material)) {
            this.sendMaterial();
        }
        if (!isNew && (this.isHeld ? !wasHeld : wasHeld || changes & Change.Pose)) {
            this.teleport(state.angle);
        }
        if (!this.isHeld) {
            this.sendMotion(changes);
        }
    }

    define(): void {
        const {
            state,
            context: { session },
        } = this;
        const { mass, inertia, timeScale } = state;
        const { rate, gain } = drag(state.frictionAir);
        this.driven &&= this.isHeld;
        this.rotationLocked = inertia === Infinity && state.spin === 0;
        const moving = mass === Infinity ? BodyType.Kinematic : BodyType.Dynamic;
        const type = this.driven ? BodyType.Kinematic : this.isHeld ? BodyType.Fixed : moving;
        // A body without area would have no mass, and Matter would make NaNs of it.
        const weight = mass === 0 ? 1e-6 : mass;
        const moment = this.rotationLocked ? 0 : Math.min(inertia, weight * UNTURNABLE);
        const pull = gain * timeScale * timeScale;
        const handle = session.wasm.defineBody(
            session.address,
            this.handle,
            type,
            state.x,
            state.y,
            state.angle,
            weight,
            moment,
            rate * timeScale,
            pull,
            state.bullet,
        );
        if (this.handle === 0) {
            Object.assign(this, { x: state.x, y: state.y, angle: state.angle });
        }
        this.handle = session.check(handle, state.body);
        this.type = type;
        this.gravityScale = pull;
        this.damping = rate * timeScale;
        this.forceScale = FORCE_SCALE * pull;
        this.velocityScale = FRAMES_PER_SECOND * timeScale;
        if (!this.isHeld) {
            this.setSurface(ORIGIN);
        }
    }

    /** To the body's position, and the given angle. */
    teleport(angle: number): void {
        const {
            state,
            context: { session },
        } = this;
        session.check(session.wasm.teleport(session.address, this.handle, state.x, state.y, angle), state.body);
        this.x = state.x;
        this.y = state.y;
        this.angle = angle;
    }

    /** In px/s, in the body's frame. */
    setSurface(velocity: Vector): void {
        if (velocity.x !== this.surface.x || velocity.y !== this.surface.y) {
            this.surface = velocity;
            this.sendMaterial();
        }
    }

    sendVelocity(): void {
        const { state, velocityScale: scale } = this;
        const { session, fall } = this.context;
        const withLead = (velocity: number, force: number, gravity: number): number => {
            const pushed = ((force || 0) * this.forceScale) / state.mass - this.damping * velocity;
            const gain = gravity * this.gravityScale;
            const free = this.type === BodyType.Dynamic && !state.isSleeping;
            return free ? velocity + fall.lead * withinFall(gain + (pushed || 0) * fall.dt, gain) : velocity;
        };
        this.velocityX = withLead(state.velocityX * scale, state.force.x, fall.x);
        this.velocityY = withLead(state.velocityY * scale, state.force.y, fall.y);
        const spin = this.rotationLocked ? 0 : state.spin * scale;
        session.check(
            session.wasm.setVelocity(session.address, this.handle, this.velocityX, this.velocityY, spin),
            state.body,
        );
    }

    /** Takes the engine's velocity after a step. */
    receiveVelocity(x: number, y: number, spin: number): void {
        const { state, velocityScale: scale, gravityScale } = this;
        const { fall } = this.context;
        state.velocityX = (x - fall.lead * withinFall(x - this.velocityX, fall.x * gravityScale)) / scale;
        state.velocityY = (y - fall.lead * withinFall(y - this.velocityY, fall.y * gravityScale)) / scale;
        state.spin = spin / scale;
        this.velocityX = x;
        this.velocityY = y;
    }

    destroy(): void {
        const { session, shapes } = this.context;
        this.shapes.forEach(({ handle }) => (shapes[indexOf(handle)] = undefined));
        if (this.handle !== 0) {
            session.wasm.destroyBody(session.address, this.handle);
        }
    }

    private sendMotion(changes: number): void {
        const {
            state,
            forceScale: scale,
            context: { session, sleeps },
        } = this;
        if (changes & Change.Velocity) {
            this.sendVelocity();
        }
        if (changes & Change.Sleep && sleeps) {
            session.check(session.wasm.setAwake(session.address, this.handle, !state.isSleeping), state.body);
        }
        const { force, torque } = state;
        if (
            changes & Change.Force &&
            this.type === BodyType.Dynamic &&
            (force.x !== 0 || force.y !== 0 || torque !== 0)
        ) {
            const x = finite(force.x * scale, "body.force.x");
            const y = finite(force.y * scale, "body.force.y");
            session.check(session.wasm.push(session.address, this.handle, x, y, torque * scale), state.body);
        }
    }

    /** A part that stays keeps its shape, and so its contacts. */
    private sendGeometry(): void {
        const {
            state,
            context: { session, shapes },
        } = this;
        const solids = new Set(state.solids);
        for (const { handle } of this.shapes.filter(({ part }) => !solids.has(part))) {
            session.wasm.destroyShape(session.address, handle);
            shapes[indexOf(handle)] = undefined;
        }
        const kept = this.shapes.filter(({ part }) => solids.has(part));
        const handles = new Map(kept.map(({ part, handle }) => [part, handle]));
        this.shapes = kept;
        for (const part of solids) {
            const { points, radius } = colliderOf(part, part === state ? ORIGIN : part.offset);
            writePoints(session.heap.numbers(2 * points.length), points);
            const handle = session.wasm.outlineShape(
                session.address,
                this.handle,
                handles.get(part) ?? 0,
                points.length,
                radius,
            );
            session.check(handle, part.body);
            if (!handles.has(part)) {
                kept.push((shapes[indexOf(handle)] = { part, handle }));
            }
        }
    }

    /** As in Matter, a part has the friction, restitution and filter of the whole body. */
    private sendMaterial(): void {
        const {
            state,
            surface,
            context: { session },
        } = this;
        const friction = coulombFriction(state.friction, state.isStatic || state.inertia !== Infinity);
        const restitution = Math.max(state.restitution, 0);
        for (const { part, handle } of this.shapes) {
            const side = part.oneWayX !== 0 || part.oneWayY !== 0 ? part : state;
            const oneWay = Vector.rotate({ x: side.oneWayX, y: side.oneWayY }, side === state ? 0 : part.offset.angle);
            const sensor = part.isSensor || state.isSensor;
            const done = session.wasm.defineShape(
                session.address,
                handle,
                friction,
                restitution,
                state.category,
                state.mask,
                state.group,
                sensor,
                oneWay.x,
                oneWay.y,
                surface.x,
                surface.y,
            );
            session.check(done, part.body);
        }
    }
}
