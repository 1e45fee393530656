import { JOINT_KINDS, type JointKind } from "../model/joint-kinds";
import type { Handle } from "../wasm/exports";
import type { Session } from "../wasm/session";
import type { BodyLink } from "./body-link";

const KIND_NAMES = Object.keys(JOINT_KINDS);

/** At most one joint of the engine, which is made, changed or remade only when what is asked of it changes. */
export class JointSlot {
    handle: Handle = 0;
    private kind: JointKind | null = null;
    private a: BodyLink | null = null;
    private b: BodyLink | null = null;
    private values: readonly number[] = [];

    constructor(
        private readonly session: Session,
        private readonly owner: { label: string; id: number },
    ) {}

    /** The values are in the order of JOINT_KINDS and JOINT_LIMITS. Returns whether the engine was told anything. */
    fill(kind: JointKind, a: BodyLink | null, b: BodyLink, values: readonly number[]): boolean {
        if (kind !== this.kind || a !== this.a || b !== this.b) {
            this.empty();
        } else if (this.holds(values)) {
            return false;
        }
        // Noted first, so that values which are refused are reported once and not in every update.
        Object.assign(this, { kind, a, b, values });
        const { session } = this;
        session.heap.numbers(values.length).set(values);
        const handle = session.wasm.defineJoint(
            session.address,
            this.handle,
            a?.handle ?? 0,
            b.handle,
            KIND_NAMES.indexOf(kind),
        );
        this.handle = session.check(handle, this.owner);
        return true;
    }

    /** Notes that the engine's joint already has these values. */
    assume(values: readonly number[]): void {
        this.values = values;
    }

    empty(): void {
        if (this.handle !== 0) {
            this.session.wasm.destroyJoint(this.session.address, this.handle);
        }
        this.handle = 0;
        this.kind = null;
    }

    private holds(values: readonly number[]): boolean {
        for (let i = 0; i < values.length; i++) {
            if (!Object.is(values[i], this.values[i])) {
                return false;
            }
        }
        return true;
    }
}
