import { notNaN } from "../core/errors";
import type { Memento } from "../core/memento";
import type { Vector } from "../geometry/vector";
import { stateOf } from "../model/body-object";
import type { Joint } from "../model/joint";
import { JOINT_KINDS, JOINT_LIMITS, type Parameters, type Quantity } from "../model/joint-kinds";
import { JointSlot } from "./joint-slot";
import type { Roster } from "./roster";
import { FORCE_SCALE, FRAMES_PER_SECOND } from "./units";

const SCALES: Record<Quantity, number> = {
    point: 1,
    plain: 1,
    rate: FRAMES_PER_SECOND,
    force: FORCE_SCALE,
    damping: FORCE_SCALE / FRAMES_PER_SECOND,
};

type Fields = Record<string, Vector | number | null | undefined>;

/** Keeps a joint of the engine in line with a Joint. It rests while either body is out of the world. */
export class JointLink {
    readonly slot: JointSlot;
    private readonly parameters: [string, Quantity][];

    constructor(
        private readonly joint: Joint,
        private readonly roster: Roster,
    ) {
        this.slot = new JointSlot(roster.session, joint);
        this.parameters = Object.entries<Parameters[string]>({ ...JOINT_KINDS[joint.kind], ...JOINT_LIMITS });
    }

    send(): void {
        const { joint, roster } = this;
        const a = joint.bodyA ? roster.links.get(stateOf(joint.bodyA).root) : null;
        const b = roster.links.get(stateOf(joint.bodyB).root);
        if (a === undefined || !b) {
            this.slot.empty();
        } else if (this.slot.fill(joint.kind, a, b, this.values())) {
            this.takeMeasurements();
            this.slot.assume(this.values());
        }
    }

    receive(): void {
        const { session } = this.roster;
        if (this.slot.handle !== 0) {
            session.wasm.readReaction(session.address, this.slot.handle);
            const [x, y, torque] = session.heap.numbers(3).map((value) => value / FORCE_SCALE);
            Object.assign(this.joint.force, { x, y });
            Object.assign(this.joint, { torque });
        }
    }

    remember(memento: Memento): void {
        const fields = this.joint as unknown as Fields;
        const names = this.parameters.map(([name]) => name);
        memento.fields(fields, "bodyA", "bodyB", ...names);
        for (const value of names.map((name) => fields[name])) {
            if (value && typeof value === "object") {
                memento.fields(value, "x", "y");
            }
        }
        memento.fields(this.slot);
    }

    private values(): number[] {
        const fields = this.joint as unknown as Fields;
        const values: number[] = [];
        for (const [name, quantity] of this.parameters) {
            const value = fields[name] ?? null;
            const parts = quantity === "point" ? [(value as Vector | null)?.x, (value as Vector | null)?.y] : [value];
            values.push(...parts.map((part) => (value === null ? NaN : notNaN(part, name) * SCALES[quantity])));
        }
        return values;
    }

    /** Fills in what the program left out, so that a later change does not measure it afresh. */
    private takeMeasurements(): void {
        const { session } = this.roster;
        const fields = this.joint as unknown as Fields;
        const anchored = Boolean(fields.anchor);
        const count = this.values().length;
        session.wasm.readJoint(session.address, this.slot.handle);
        const numbers = session.heap.numbers(count);
        let at = 0;
        for (const [name, quantity] of this.parameters) {
            const value = numbers[at++] / SCALES[quantity];
            const measured = quantity === "point" ? { x: value, y: numbers[at++] } : value;
            if (!Number.isNaN(value)) {
                fields[name] = anchored && name.startsWith("point") ? measured : (fields[name] ?? measured);
            }
        }
        if (anchored) {
            fields.anchor = undefined;
        }
    }
}
