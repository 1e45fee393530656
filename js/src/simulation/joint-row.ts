// Between a Joint and its row. A joint rests while either of its bodies is out of the world.
import { notNaN } from "../core/errors";
import type { Vector } from "../geometry/vector";
import type { Joint } from "../model/joint";
import { JOINT_KINDS, JOINT_LIMITS, type Parameters, type Quantity } from "../model/joint-kinds";
import { wholeOf } from "../model/placement";
import { JointRow } from "../wasm/boundary";
import { NO_ROW } from "../wasm/session";
import type { Roster } from "./roster";

/** From Matter's frames and milliseconds to the engine's seconds. */
const SCALES: Record<Quantity, number> = { point: 1, plain: 1, rate: 60, force: 1e6, damping: 1e6 / 60 };

const KINDS = Object.keys(JOINT_KINDS);
const PARAMETERS = Object.values<Parameters>(JOINT_KINDS).map((own) => Object.entries({ ...own, ...JOINT_LIMITS }));

export type JointFields = Record<string, Vector | number | null | undefined>;

export function parametersOf(joint: Joint): readonly [string, Quantity][] {
    return PARAMETERS[KINDS.indexOf(joint.kind)];
}

function valuesOf(joint: Joint): number[] {
    const values: number[] = [];
    for (const [name, quantity] of parametersOf(joint)) {
        const value = (joint as unknown as JointFields)[name] ?? null;
        const parts = quantity === "point" ? [(value as Vector | null)?.x, (value as Vector | null)?.y] : [value];
        for (const part of parts) {
            values.push(value === null ? NaN : notNaN(part, name) * SCALES[quantity]);
        }
    }
    return values;
}

/** Returns the values if the engine is about to measure those that are missing. */
export function sendJoint(joint: Joint, roster: Roster, rows: Float64Array, at: number): number[] | null {
    const a = joint.bodyA ? roster.rowOf(wholeOf(joint.bodyA)) : NO_ROW;
    const b = roster.rowOf(wholeOf(joint.bodyB));
    if (a === undefined || b === undefined) {
        rows[at + JointRow.Holds] = 0;
        return null;
    }
    const values = valuesOf(joint);
    const kind = KINDS.indexOf(joint.kind);
    const changed =
        rows[at + JointRow.Holds] === 0 ||
        rows[at + JointRow.Kind] !== kind ||
        values.some((value, i) => !Object.is(value, rows[at + JointRow.Values + i]));
    rows[at + JointRow.Holds] = 1;
    rows[at + JointRow.Kind] = kind;
    rows[at + JointRow.BodyA] = a;
    rows[at + JointRow.BodyB] = b;
    if (changed) {
        rows[at + JointRow.Changes] = 1;
        rows.set(values, at + JointRow.Values);
    }
    return changed ? values : null;
}

/** Fills in what the program left out, so that a later change does not measure it afresh. */
function takeMeasurements(joint: Joint, sent: number[], rows: Float64Array, at: number): void {
    const fields = joint as unknown as JointFields;
    const untouched = valuesOf(joint).every((value, i) => Object.is(value, sent[i]));
    const anchored = Boolean(fields.anchor);
    let next = at + JointRow.Measured;
    for (const [name, quantity] of Object.entries<Quantity>(JOINT_KINDS[joint.kind])) {
        const value = rows[next++] / SCALES[quantity];
        const measured = quantity === "point" ? { x: value, y: rows[next++] } : value;
        if (!Number.isNaN(value)) {
            fields[name] = anchored && name.startsWith("point") ? measured : (fields[name] ?? measured);
        }
    }
    if (anchored) {
        fields.anchor = undefined;
    }
    if (untouched) {
        rows.set(valuesOf(joint), at + JointRow.Values);
    }
}

export function receiveJoint(joint: Joint, sent: number[] | null, rows: Float64Array, at: number): void {
    if (sent) {
        takeMeasurements(joint, sent, rows, at);
    }
    joint.force.x = rows[at + JointRow.ForceX];
    joint.force.y = rows[at + JointRow.ForceY];
    (joint as { torque: number }).torque = rows[at + JointRow.Torque];
}
