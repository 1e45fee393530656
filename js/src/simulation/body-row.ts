// Between a body's fields and its row. The row holds what the engine was last told, so a change is a difference.
import { Common } from "../core/common";
import type { Body } from "../model/body";
import type { IBodyExtras, ICollisionFilter } from "../model/body-types";
import { framesOf, type Mark, markOf, place, setMotion, settle } from "../model/placement";
import { BodyRow, Change, MotionRow } from "../wasm/boundary";
import { nameOf } from "../wasm/session";

/** A velocity is a difference of positions, so moving a body changes its last digits. */
const ROUNDING = 1e-6;

/** In pixels. It is Matter's default `slop`. */
const RESTING_DEPTH = 0.05;

type Setting = "mass" | "inertia" | "friction" | "frictionStatic" | "frictionAir" | "restitution" | "timeScale";

function refusal(body: Body, name: string, value: unknown, wanted = "a finite number"): RangeError {
    return new RangeError(`carom: ${nameOf(body)}: body.${name} must be ${wanted}, not ${String(value)}`);
}

function write(rows: Float64Array, at: number, field: BodyRow, value: number, change: number): void {
    if (rows[at + field] !== value) {
        rows[at + field] = value;
        rows[at + BodyRow.Changes] |= change;
    }
}

/** It converts as arithmetic would, so that a slider's "0.5" works. A value that is refused is put back. */
function take(body: Body, name: Setting, rows: Float64Array, at: number, field: BodyRow, change: number): void {
    const given = body[name];
    const value = Number(given);
    const signed = name !== "mass" && name !== "inertia";
    if (Number.isNaN(value) || (value < 0 && !signed)) {
        body[name] = rows[at + field];
        throw refusal(body, name, given, signed ? "a number" : "0 or more");
    }
    write(rows, at, field, value, change);
}

/** Whichever of a value and its inverse was assigned, the other follows. */
function readMass(body: Body, rows: Float64Array, at: number): void {
    if (body.mass !== rows[at + BodyRow.Mass] || body.inverseMass !== 1 / body.mass) {
        body.mass = body.mass === rows[at + BodyRow.Mass] ? 1 / body.inverseMass : body.mass;
        body.inverseMass = 1 / rows[at + BodyRow.Mass];
        take(body, "mass", rows, at, BodyRow.Mass, Change.Definition);
        body.inverseMass = 1 / body.mass;
    }
    if (body.inertia !== rows[at + BodyRow.Inertia] || body.inverseInertia !== 1 / body.inertia) {
        const inertia = body.inertia === rows[at + BodyRow.Inertia] ? 1 / body.inverseInertia : body.inertia;
        // Phaser makes NaN of a body that is scaled to nothing.
        body.inertia = body.area > 0 ? inertia : inertia || 0;
        body.inverseInertia = 1 / rows[at + BodyRow.Inertia];
        take(body, "inertia", rows, at, BodyRow.Inertia, Change.Definition);
        body.inverseInertia = 1 / body.inertia;
    }
}

/** Fills a new row so that readMass can tell what was assigned before the body came into the world. */
export function startRow(body: Body, rows: Float64Array, at: number): void {
    const weighed = Math.abs(body.mass - body.density * body.area) <= ROUNDING * body.mass;
    rows[at + BodyRow.Mass] = weighed && body.mass >= 0 ? body.mass : 1;
    rows[at + BodyRow.Inertia] = body.inverseInertia === 0 && body.inertia >= 0 ? body.inertia : 1;
    if (body.mass === 1 && !weighed) {
        body.inverseMass = 1;
    }
    if (body.inertia === 1 && body.inverseInertia !== 0) {
        body.inverseInertia = 1;
    }
    rows[at + BodyRow.TimeScale] = 1;
    rows[at + BodyRow.IsStatic] = body.isStatic ? 1 : 0;
    rows[at + BodyRow.Changes] = Change.Velocity;
}

/** Whenever the row's pose has changed. */
export function noteKnownPose(mark: Mark, rows: Float64Array, at: number): void {
    mark.knownX = rows[at + BodyRow.X];
    mark.knownY = rows[at + BodyRow.Y];
    mark.knownAngle = rows[at + BodyRow.Angle];
}

/** The pose, the velocity, and whether the body is held still. */
export function readMotion(body: Body, rows: Float64Array, at: number): void {
    const { position, positionPrev } = body;
    if (
        position.x !== rows[at + BodyRow.X] ||
        position.y !== rows[at + BodyRow.Y] ||
        body.angle !== rows[at + BodyRow.Angle]
    ) {
        settle(body);
        write(rows, at, BodyRow.X, +position.x, Change.Pose);
        write(rows, at, BodyRow.Y, +position.y, Change.Pose);
        write(rows, at, BodyRow.Angle, +body.angle, Change.Pose);
        noteKnownPose(markOf(body), rows, at);
    }
    const pace = 1 / framesOf(body);
    const x = (position.x - positionPrev.x) * pace;
    const y = (position.y - positionPrev.y) * pace;
    const spin = (body.angle - body.anglePrev) * pace;
    const change =
        Math.abs(x - rows[at + BodyRow.VelocityX]) +
        Math.abs(y - rows[at + BodyRow.VelocityY]) +
        Math.abs(spin - rows[at + BodyRow.Spin]);
    if (!(change < ROUNDING)) {
        if (!Number.isFinite(Math.fround(change))) {
            setMotion(body, rows[at + BodyRow.VelocityX], rows[at + BodyRow.VelocityY], rows[at + BodyRow.Spin]);
            throw refusal(body, "positionPrev or body.anglePrev", change);
        }
        write(rows, at, BodyRow.VelocityX, x, Change.Velocity);
        write(rows, at, BodyRow.VelocityY, y, Change.Velocity);
        write(rows, at, BodyRow.Spin, spin, Change.Velocity);
    }
    const isStatic = body.isStatic ? 1 : 0;
    const isSleeping = body.isSleeping ? 1 : 0;
    if (isStatic !== rows[at + BodyRow.IsStatic] || isSleeping !== rows[at + BodyRow.IsSleeping]) {
        write(rows, at, BodyRow.IsStatic, isStatic, Change.Definition | Change.Pose | Change.Velocity);
        write(rows, at, BodyRow.IsSleeping, isSleeping, Change.Sleep);
        if (isStatic + isSleeping > 0 && change < ROUNDING) {
            setMotion(body, 0, 0, 0);
            rows.fill(0, at + BodyRow.VelocityX, at + BodyRow.Spin + 1);
        }
    }
}

export function readMaterial(body: Body, rows: Float64Array, at: number): void {
    if (
        body.friction !== rows[at + BodyRow.Friction] ||
        body.frictionStatic !== rows[at + BodyRow.FrictionStatic] ||
        body.restitution !== rows[at + BodyRow.Restitution]
    ) {
        take(body, "friction", rows, at, BodyRow.Friction, Change.Material);
        take(body, "frictionStatic", rows, at, BodyRow.FrictionStatic, 0);
        take(body, "restitution", rows, at, BodyRow.Restitution, Change.Material);
    }
    // A filter that was assigned with fields missing has the defaults for them.
    const { category = 1, mask = -1, group = 0 }: ICollisionFilter = body.collisionFilter;
    write(rows, at, BodyRow.Category, category | 0, Change.Material);
    write(rows, at, BodyRow.Mask, mask | 0, Change.Material);
    write(rows, at, BodyRow.Group, group | 0, Change.Material);
}

/** What matters only while the body is free to move. */
export function readDynamics(body: Body, rows: Float64Array, at: number, gravityScale: number): void {
    readMass(body, rows, at);
    if (body.frictionAir !== rows[at + BodyRow.FrictionAir] || body.timeScale !== rows[at + BodyRow.TimeScale]) {
        take(body, "frictionAir", rows, at, BodyRow.FrictionAir, Change.Definition);
        take(body, "timeScale", rows, at, BodyRow.TimeScale, Change.Definition | Change.Velocity);
    }
    write(rows, at, BodyRow.GravityScale, gravityScale, Change.Definition);
    write(rows, at, BodyRow.Bullet, (body.carom as IBodyExtras | undefined)?.bullet ? 1 : 0, Change.Definition);
    const { force, torque } = body;
    if (!Number.isFinite(Math.fround(+force.x + +force.y + +torque))) {
        const given = { "force.x": force.x, "force.y": force.y, torque };
        const [name, value] = Object.entries(given).find((entry) => !Number.isFinite(Math.fround(entry[1]))) ?? [
            "force",
            Infinity,
        ];
        throw refusal(body, name, value);
    }
    rows[at + BodyRow.ForceX] = force.x;
    rows[at + BodyRow.ForceY] = force.y;
    rows[at + BodyRow.Torque] = torque;
}

/** Matter's bodies overlap what they touch. The engine's lie against it, and a circle's polygon is further off still. */
function marginOf(part: Body, { pairs }: Mark): number {
    const turn = Math.PI / part.vertices.length;
    const sag = part.circleRadius ? (Math.abs(part.circleRadius) / 2) * turn * turn : 0;
    return pairs > 0 ? RESTING_DEPTH + sag : 0;
}

function widestMargin(parts: readonly Body[]): number {
    return parts.reduce((widest, part) => Math.max(widest, marginOf(part, markOf(part))), 0);
}

/** Gives the body and its row the results of an update of `delta` milliseconds, but for what a handler has set. */
export function publish(
    body: Body,
    mark: Mark,
    rows: Float64Array,
    motions: Float64Array,
    from: number,
    delta: number,
): void {
    const at = (motions[from + MotionRow.Body] | 0) * BodyRow.Size;
    const changes = rows[at + BodyRow.Changes];
    if ((changes & Change.Pose) === 0) {
        rows[at + BodyRow.X] = motions[from + MotionRow.X];
        rows[at + BodyRow.Y] = motions[from + MotionRow.Y];
        rows[at + BodyRow.Angle] = motions[from + MotionRow.Angle];
        noteKnownPose(mark, rows, at);
    }
    if ((changes & Change.Velocity) === 0) {
        rows[at + BodyRow.VelocityX] = motions[from + MotionRow.VelocityX];
        rows[at + BodyRow.VelocityY] = motions[from + MotionRow.VelocityY];
        rows[at + BodyRow.Spin] = motions[from + MotionRow.Spin];
    }
    const x = (body.velocity.x = rows[at + BodyRow.VelocityX]);
    const y = (body.velocity.y = rows[at + BodyRow.VelocityY]);
    body.deltaTime = (body.isStatic ? 0 : delta * body.timeScale) || Common._baseDelta;
    const margin = body.parts.length > 1 ? widestMargin(body.parts) : marginOf(body, mark);
    place(body, rows[at + BodyRow.X], rows[at + BodyRow.Y], rows[at + BodyRow.Angle], mark, margin);
    setMotion(body, x, y, rows[at + BodyRow.Spin]);
}
