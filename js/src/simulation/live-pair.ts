import type { Body } from "../model/body";
import { refreshOverlap } from "../model/overlap";
import { type Collision, type Contact, createCollision, Pair, refreshPair, setOverlap } from "../model/pair";
import { wholeOf } from "../model/placement";
import { TouchRow } from "../wasm/boundary";

/** The rows of touches, and the time. It is a function, which a reactive proxy leaves alone. */
export type TouchSource = () => { rows: Float64Array; timestamp: number };

/**
 * A pair of an engine's. Most programs read only its bodies, so the rest is an ordinary pair that is made at the first
 * look, and kept up to date from then on.
 */
export class LivePair implements Pair {
    // These are accessors, from DETAILS below.
    declare id: string;
    declare collision: Collision;
    declare contacts: Contact[];
    declare contactCount: number;
    declare activeContacts: Contact[];
    declare confirmedActive: boolean;
    declare separation: number;
    declare friction: number;
    declare frictionStatic: number;
    declare restitution: number;
    declare slop: number;
    declare inverseMass: number;
    declare timeUpdated: number;

    isActive = true;
    isSensor: boolean;
    /** These are carom's own. A pair that has ended loses its source when the engine may give its row to another. */
    _details: Pair | null = null;
    _ended = false;

    constructor(
        readonly bodyA: Body,
        readonly bodyB: Body,
        public timeCreated: number,
        readonly _row: number,
        /** Whether the row's A is the pair's A. */
        readonly _inOrder: boolean,
        public _source: TouchSource | null,
    ) {
        this.isSensor = bodyA.isSensor || bodyB.isSensor || bodyA.parent.isSensor || bodyB.parent.isSensor;
    }
}

/** Brings a pair's details, if it has any, up to date with its row. */
export function describe(pair: LivePair, rows: Float64Array, timestamp: number): void {
    const details = pair._details;
    if (!details) {
        return;
    }
    const { collision, contacts } = details;
    const at = pair._row * TouchRow.Size;
    const sign = pair._inOrder ? -1 : 1;
    const { position } = wholeOf((rows[at + TouchRow.OnA] !== 0) === pair._inOrder ? pair.bodyA : pair.bodyB);
    const count = (collision.supportCount = rows[at + TouchRow.PointCount] | 0);
    setOverlap(
        collision,
        sign * rows[at + TouchRow.NormalX],
        sign * rows[at + TouchRow.NormalY],
        rows[at + TouchRow.Depth],
    );
    for (let i = 0; i < count; i++) {
        const contact = contacts[i];
        contact.vertex.x = position.x + rows[at + TouchRow.Points + 2 * i];
        contact.vertex.y = position.y + rows[at + TouchRow.Points + 2 * i + 1];
        contact.normalImpulse = -rows[at + TouchRow.NormalImpulse] / count;
        contact.tangentImpulse = -rows[at + TouchRow.FrictionImpulse] / count;
    }
    // The engine says only where a sensor was entered. That stands if the body is not inside when the pair starts.
    if (pair.isSensor) {
        refreshOverlap(collision, timestamp === pair.timeCreated ? 0 : Infinity);
    }
    refreshPair(details, timestamp);
}

function detailsOf(pair: LivePair): Pair {
    if (!pair._details) {
        pair._details = Pair.create(createCollision(pair.bodyA, pair.bodyB), pair.timeCreated);
        pair._details.collision.pair = pair;
        const now = pair._source?.();
        if (now) {
            describe(pair, now.rows, now.timestamp);
        }
        if (pair._ended) {
            Pair.setActive(pair._details, false);
        }
    }
    return pair._details;
}

const DETAILS: readonly (keyof Pair)[] = [
    "id",
    "collision",
    "contacts",
    "contactCount",
    "activeContacts",
    "confirmedActive",
    "separation",
    "friction",
    "frictionStatic",
    "restitution",
    "slop",
    "inverseMass",
    "timeUpdated",
];

for (const name of DETAILS) {
    Object.defineProperty(LivePair.prototype, name, {
        enumerable: true,
        configurable: true,
        get(this: LivePair) {
            return detailsOf(this)[name];
        },
        set(this: LivePair, value: unknown) {
            Reflect.set(detailsOf(this), name, value);
        },
    });
}
