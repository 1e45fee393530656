import { finite, notNaN } from "../core/errors";
import type { Memento } from "../core/memento";
import { Vector } from "../geometry/vector";
import { stateOf } from "../model/body-object";
import type { BodyState } from "../model/body-state";
import type { Body } from "../model/body-types";
import type { Constraint } from "../model/constraint";
import { BodyType } from "../wasm/exports";
import type { BodyLink } from "./body-link";
import { JointSlot } from "./joint-slot";
import type { Roster } from "./roster";
import { spring, type Spring } from "./units";

const NONE = NaN;

/** A shorter rod, in pixels, is a pin: programs write 0.01 or so to mean 0. */
const SHORTEST_ROD = 0.5;

/** The hardest that a drag can pull, per unit of mass: a thousand times the body's weight, too little to crush it. */
const STRONGEST_DRAG = 1e6;

/**
 * New rods that are not at their length share this speed, in pixels an update, to get there. One alone snaps shut.
 * If all the links of a chain did, their speeds would add up and throw it about.
 */
const SHARED_CLOSING = 30;
const SLOWEST_CLOSING = 1;

/** One end of a constraint. Matter keeps its point turned to the world's axes, and the engine keeps it unturned. */
class End {
    /** Null when the end is fixed to the world. */
    link: BodyLink | null = null;
    /** In the frame of the link's body, or of the world. */
    x = 0;
    y = 0;

    private state: BodyState | null = null;
    private local = Vector.create();
    /** The point and its angle as last seen or written, to tell whether the program has changed them. */
    private seenX = NaN;
    private seenY = NaN;
    private seenAngle = NaN;

    get inverseMass(): number {
        return this.link?.type === BodyType.Dynamic ? 1 / Math.max(this.link.state.mass, 1e-6) : 0;
    }

    get position(): Vector {
        const { link } = this;
        return link ? Vector.add(link.state, Vector.rotate(this, link.state.angle)) : this;
    }

    /** False if the end holds nothing: it has no point, or its body moves and is not in the world. */
    read(
        roster: Roster,
        body: Body | null | undefined,
        point: Vector | null | undefined,
        angle: number | undefined,
    ): boolean {
        const state = (this.state = body ? stateOf(body) : null);
        this.link = (state && roster.links.get(state.root)) ?? null;
        if (!point || (state && !this.link && !state.root.isStatic) || this.link?.handle === 0) {
            return false;
        }
        const turned = !state || !this.link ? 0 : state.isStatic ? state.angle : (angle ?? state.angle);
        if (point.x !== this.seenX || point.y !== this.seenY || turned !== this.seenAngle) {
            const given = { x: finite(point.x, "a constraint's point"), y: finite(point.y, "a constraint's point") };
            this.local = Vector.rotate(given, -turned);
            this.see(point, turned);
        }
        let anchor = this.local;
        if (state && !this.link) {
            anchor = Vector.add(state, anchor);
        } else if (state && state.root !== state) {
            anchor = Vector.add(state.offset, Vector.rotate(anchor, state.offset.angle));
        }
        this.x = anchor.x;
        this.y = anchor.y;
        return true;
    }

    /** Turns the point with its body, unless a handler has just changed it. Returns the angle that it then has. */
    turn(
        body: Body | null | undefined,
        point: Vector | null | undefined,
        angle: number | undefined,
    ): number | undefined {
        const { state, local } = this;
        if (
            !state ||
            !this.link ||
            state.isStatic ||
            state.body !== body ||
            point?.x !== this.seenX ||
            point.y !== this.seenY
        ) {
            return angle;
        }
        if (local.x !== 0 || local.y !== 0) {
            Vector.rotate(local, state.angle, point);
        }
        this.see(point, state.angle);
        return state.angle;
    }

    private see(point: Vector, angle: number): void {
        this.seenX = point.x;
        this.seenY = point.y;
        this.seenAngle = angle;
    }
}

/** Keeps a joint of the engine in line with one of Matter's constraints. */
export class ConstraintLink {
    readonly slot: JointSlot;
    private readonly a = new End();
    private readonly b = new End();
    /** How much longer the rod still is than it should be. */
    private slack = 0;
    private isNew = true;

    constructor(
        private readonly constraint: Constraint,
        private readonly roster: Roster,
    ) {
        this.slot = new JointSlot(roster.session, constraint);
    }

    get isClosing(): boolean {
        return this.slack !== 0;
    }

    /** Before a step. `sharers` is how many links are closing. */
    close(sharers: number): void {
        const stride = sharers > 1 ? Math.max(SHARED_CLOSING / sharers, SLOWEST_CLOSING) : Infinity;
        this.slack -= Math.min(Math.max(this.slack, -stride), stride);
    }

    send(iterations: number): void {
        const { constraint, roster } = this;
        const holdsA = this.a.read(roster, constraint.bodyA, constraint.pointA, constraint.angleA);
        const holdsB = this.b.read(roster, constraint.bodyB, constraint.pointB, constraint.angleB);
        const a = this.b.link ? this.a : this.b;
        const b = this.b.link ? this.b : this.a;
        const mass = 1 / (a.inverseMass + b.inverseMass);
        if (!holdsA || !holdsB || !b.link || a.link === b.link || mass === Infinity || constraint.stiffness <= 0) {
            this.slot.empty();
            return;
        }
        const wanted = finite(constraint.length, "constraint.length");
        const soft = spring(notNaN(constraint.stiffness, "constraint.stiffness"), constraint.damping || 0, iterations);
        const dragged = !a.link && constraint.angularStiffness >= 1 && wanted < SHORTEST_ROD;
        if (this.isNew && !soft && !dragged) {
            const slack = Vector.magnitude(Vector.sub(a.position, b.position)) - wanted;
            this.slack = Math.abs(slack) > SLOWEST_CLOSING ? slack : 0;
        }
        this.isNew = false;
        const length = wanted + this.slack;
        if (dragged) {
            this.drag(a, b, b.link, soft);
        } else if (soft) {
            this.slot.fill("spring", a.link, b.link, [
                a.x,
                a.y,
                b.x,
                b.y,
                Math.max(length, 0),
                mass * soft.stiffness,
                mass * soft.damping,
                1,
                NONE,
                NONE,
                NONE,
                NONE,
            ]);
        } else if (length < SHORTEST_ROD) {
            this.slot.fill("pin", a.link, b.link, [
                NONE,
                NONE,
                a.x,
                a.y,
                b.x,
                b.y,
                0,
                NONE,
                NONE,
                NONE,
                NONE,
                1,
                NONE,
                NONE,
                NONE,
                NONE,
            ]);
        } else {
            this.slot.fill("distance", a.link, b.link, [a.x, a.y, b.x, b.y, length, 1, NONE, NONE, NONE, NONE]);
        }
    }

    receive(): void {
        const { constraint } = this;
        constraint.angleA = this.a.turn(constraint.bodyA, constraint.pointA, constraint.angleA);
        constraint.angleB = this.b.turn(constraint.bodyB, constraint.pointB, constraint.angleB);
    }

    remember(memento: Memento): void {
        const { constraint } = this;
        memento.fields(
            constraint,
            "bodyA",
            "bodyB",
            "pointA",
            "pointB",
            "angleA",
            "angleB",
            "length",
            "stiffness",
            "damping",
            "angularStiffness",
        );
        const points: (Vector | null | undefined)[] = [constraint.pointA, constraint.pointB];
        for (const point of points) {
            memento.fields(point ?? Vector.create(), "x", "y");
        }
        for (const object of [this, this.slot, this.a, this.b]) {
            memento.fields(object);
        }
    }

    /** Pulls at the centre of mass, towards where that must be for the anchor to reach the target. */
    private drag(target: End, anchor: End, link: BodyLink, soft: Spring | null): void {
        const { x, y } = Vector.sub(target, Vector.rotate(anchor, link.state.angle));
        const { stiffness, damping } = soft ?? { stiffness: 1e5, damping: 600 };
        const radians = Math.sqrt(stiffness);
        const ratio = Math.max(damping / (2 * radians), 0.7);
        this.slot.fill("mouse", null, link, [
            x,
            y,
            0,
            0,
            radians / (2 * Math.PI),
            ratio,
            1,
            STRONGEST_DRAG / anchor.inverseMass,
            NONE,
            NONE,
            NONE,
        ]);
    }
}
