// Between one of Matter's constraints and its row. Matter keeps a point turned to the world's axes, and the row has it
// in its body's frame.
import { finite, notNaN } from "../core/errors";
import { Vector } from "../geometry/vector";
import type { Body } from "../model/body";
import type { Constraint } from "../model/constraint";
import { wholeOf } from "../model/placement";
import { Change, ConstraintRow } from "../wasm/boundary";
import { NO_ROW } from "../wasm/session";
import type { Roster } from "./roster";

/** In pixels. Turning a point with its body, and back again, moves it by less. */
const ROUNDING = 1e-6;

function write(
    rows: Float64Array,
    at: number,
    field: number,
    value: number,
    change = Change.Definition,
    tolerance = 0,
): void {
    if (!(Math.abs(rows[at + field] - value) <= tolerance)) {
        rows[at + field] = value;
        rows[at + ConstraintRow.Changes] |= change;
    }
}

const scratch = Vector.create();

/** Leaves the end's point in `scratch`, and returns its body's row. An end whose moving body is out of the world has none. */
function locate(roster: Roster, body: Body | null | undefined, point: Vector, angle?: number): number | undefined {
    scratch.x = finite(point.x, "a constraint's point");
    scratch.y = finite(point.y, "a constraint's point");
    if (!body) {
        return NO_ROW;
    }
    const whole = wholeOf(body);
    const row = roster.rowOf(whole);
    if (row === undefined) {
        Vector.add(body.position, scratch, scratch);
        return whole.isStatic ? NO_ROW : undefined;
    }
    if (scratch.x !== 0 || scratch.y !== 0) {
        Vector.rotate(
            scratch,
            body.angle - whole.angle - (body.isStatic ? body.angle : (angle ?? body.angle)),
            scratch,
        );
    }
    if (whole !== body) {
        Vector.add(scratch, Vector.rotate(Vector.sub(body.position, whole.position), -whole.angle), scratch);
    }
    return row;
}

export function sendConstraint(constraint: Constraint, roster: Roster, rows: Float64Array, at: number): void {
    const { pointA, pointB } = constraint as Partial<Constraint>;
    const a = pointA ? locate(roster, constraint.bodyA, pointA, constraint.angleA) : undefined;
    const { x, y } = scratch;
    const b = pointB ? locate(roster, constraint.bodyB, pointB, constraint.angleB) : undefined;
    if (a === undefined || b === undefined || a === b || constraint.stiffness <= 0) {
        write(rows, at, ConstraintRow.Holds, 0);
        return;
    }
    const goesOn =
        rows[at + ConstraintRow.Holds] === 1 &&
        rows[at + ConstraintRow.BodyA] === a &&
        rows[at + ConstraintRow.BodyB] === b;
    const change = goesOn ? Change.Velocity : Change.Definition;
    write(
        rows,
        at,
        ConstraintRow.Length,
        Math.max(finite(constraint.length, "constraint.length"), 0),
        change,
        ROUNDING,
    );
    write(rows, at, ConstraintRow.Stiffness, Math.min(notNaN(constraint.stiffness, "constraint.stiffness"), 1));
    write(rows, at, ConstraintRow.Damping, Math.min(Math.max(constraint.damping || 0, 0), 1));
    write(rows, at, ConstraintRow.AngularStiffness, constraint.angularStiffness || 0);
    write(rows, at, ConstraintRow.XA, x, change, ROUNDING);
    write(rows, at, ConstraintRow.YA, y, change, ROUNDING);
    write(rows, at, ConstraintRow.XB, scratch.x, change, ROUNDING);
    write(rows, at, ConstraintRow.YB, scratch.y, change, ROUNDING);
    write(rows, at, ConstraintRow.BodyA, a);
    write(rows, at, ConstraintRow.BodyB, b);
    write(rows, at, ConstraintRow.Holds, 1);
}

/** Turns a point with its body, and returns the angle that it then has. */
function turn(body: Body | null | undefined, point: Vector | null, angle?: number): number | undefined {
    if (!body || !point || body.isStatic) {
        return angle;
    }
    if (point.x !== 0 || point.y !== 0) {
        Vector.rotate(point, body.angle - (angle ?? body.angle), point);
    }
    return body.angle;
}

export function turnPoints(constraint: Constraint): void {
    constraint.angleA = turn(constraint.bodyA, constraint.pointA, constraint.angleA);
    constraint.angleB = turn(constraint.bodyB, constraint.pointB, constraint.angleB);
}
