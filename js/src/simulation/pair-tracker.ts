import type { Memento } from "../core/memento";
import { createCollision, Pair, refreshPair, setOverlap } from "../model/pair";
import { indexOf } from "../wasm/exports";
import type { ShapeLink } from "./body-link";
import type { Roster } from "./roster";
import { coulombFriction, FRAMES_PER_SECOND } from "./units";

/** The layout of a record from native/contacts.cpp. */
const enum Field {
    Phase,
    ShapeA,
    ShapeB,
    NormalX,
    NormalY,
    Depth,
    NormalImpulse,
    FrictionImpulse,
    PointCount,
    Points,
    Size = 13,
}

const enum Phase {
    Begin,
    Active,
    Separate,
}

interface Entry {
    readonly pair: Pair;
    /** The shapes of the pair's bodyA and bodyB. */
    readonly a: ShapeLink;
    readonly b: ShapeLink;
    /** Whether it was a sensor pair of itself, without a handler's say. */
    readonly wasSensor: boolean;
    /** The update of its collisionStart. */
    startedAt: number;
    ended: boolean;
}

export interface PairLists {
    table: Record<string, Pair>;
    list: Pair[];
    collisionStart: Pair[];
    collisionActive: Pair[];
    collisionEnd: Pair[];
}

function isIdle({ part: { root } }: ShapeLink): boolean {
    return root.isStatic || root.isSleeping;
}

/** Turns the engine's begins and separates into Matter's pairs. It does nothing until someone listens or asks. */
export class PairTracker {
    tracking = false;
    private readonly entries = new Map<number, Entry>();
    private unannounced: Entry[] = [];
    private fresh: readonly Entry[] = [];
    /** Pairs that a handler has made sensors, and whether the engine has any override. */
    private passing: readonly Entry[] = [];
    private overridden = false;
    private hasEnds = false;
    private listed = false;
    private tabled = false;
    private update = 0;
    private timestamp = 0;

    constructor(
        private readonly roster: Roster,
        private readonly lists: PairLists,
    ) {}

    /** What touches already began some time ago, so it gets no collisionStart. */
    startTracking(): void {
        const { wasm, address } = this.roster.session;
        this.tracking = true;
        wasm.trackPairs(address, true);
        this.read(true, true);
        this.takeStarts();
        this.lists.collisionStart = [];
        this.listed = false;
    }

    beginUpdate(timestamp: number): void {
        const { lists, roster } = this;
        this.update++;
        this.timestamp = timestamp;
        lists.collisionStart = [];
        lists.collisionActive = [];
        lists.collisionEnd = [];
        if (roster.lostShapes) {
            roster.lostShapes = false;
            const isGone = (shape: ShapeLink): boolean => roster.shapes[indexOf(shape.handle)] !== shape;
            for (const [key, entry] of this.entries) {
                if (isGone(entry.a) || isGone(entry.b)) {
                    this.retire(key, entry);
                }
            }
        }
        if (this.overridden || this.passing.length > 0) {
            this.sendOverrides([]);
        }
    }

    /** Reads the engine's begins and separates so far, and if asked how everything touches now. */
    collect(withActive: boolean): void {
        this.read(withActive, false);
    }

    /** The pairs that the program has not been told of yet. */
    takeStarts(): Pair[] {
        this.fresh = this.unannounced;
        this.unannounced = [];
        const starts = this.fresh.map((entry) => {
            entry.startedAt = this.update;
            return entry.pair;
        });
        if (starts.length > 0) {
            this.lists.collisionStart = [...this.lists.collisionStart, ...starts];
        }
        return starts;
    }

    /** After the collisionStart handlers: what they changed on the new pairs goes to the solver. */
    applyChanges(): void {
        const changed = this.fresh.filter(({ pair, wasSensor }) => {
            const { parentA, parentB } = pair.collision;
            const material =
                pair.friction !== Math.min(parentA.friction, parentB.friction) ||
                pair.restitution !== Math.max(parentA.restitution, parentB.restitution);
            return !wasSensor && (pair.isSensor || !pair.isActive || material);
        });
        if (changed.length > 0) {
            this.sendOverrides(changed);
        }
    }

    /** Settles which pairs went on touching and which parted. */
    finishStep(withActive: boolean): void {
        if (!this.hasEnds && !withActive) {
            return;
        }
        this.hasEnds = false;
        for (const [key, entry] of this.entries) {
            if (entry.startedAt >= this.update) {
                this.hasEnds ||= entry.ended;
            } else if (entry.ended) {
                this.retire(key, entry);
            } else if (withActive) {
                refreshPair(entry.pair, this.timestamp);
                entry.pair.isActive = !isIdle(entry.a) || !isIdle(entry.b);
                if (entry.pair.isActive) {
                    this.lists.collisionActive.push(entry.pair);
                }
            }
        }
    }

    /** After the handlers that could have reached a pair that was already touching. */
    notePassing(): void {
        this.passing = [...this.entries.values()].filter(({ pair, wasSensor }) => pair.isSensor && !wasSensor);
    }

    /** Brings `list` and `table` up to date, which only a program that reads them needs. */
    listPairs(withTable: boolean): void {
        if (!this.listed) {
            this.listed = true;
            this.lists.list = Array.from(this.entries.values(), ({ pair }) => pair);
            this.tabled = false;
        }
        if (withTable && !this.tabled) {
            this.tabled = true;
            this.lists.table = Object.fromEntries(this.lists.list.map((pair) => [pair.id, pair]));
        }
    }

    remember(memento: Memento): void {
        let trackingSince = false;
        memento.afterwards(() => (trackingSince = this.tracking));
        memento.fields(this);
        memento.entries(this.entries);
        memento.items(this.unannounced);
        for (const entry of this.entries.values()) {
            memento.fields(entry);
            memento.fields(entry.pair, "isActive", "isSensor");
        }
        memento.afterwards(() => {
            this.overridden = true;
            if (trackingSince && !this.tracking) {
                this.startTracking();
            }
            this.listed = false;
        });
    }

    private retire(key: number, entry: Entry): void {
        this.entries.delete(key);
        entry.ended = true;
        Pair.setActive(entry.pair, false);
        this.lists.collisionEnd.push(entry.pair);
        this.listed = false;
    }

    private sendOverrides(changed: readonly Entry[]): void {
        const { wasm, address } = this.roster.session;
        this.passing = [...new Set([...this.passing, ...changed])].filter(({ pair, ended }) => pair.isSensor && !ended);
        this.overridden = this.passing.length + changed.length > 0;
        wasm.clearOverrides(address);
        for (const { pair, a, b } of [...this.passing, ...changed]) {
            const solid = pair.isActive && !pair.isSensor;
            wasm.overridePair(
                address,
                indexOf(a.handle),
                indexOf(b.handle),
                solid,
                coulombFriction(pair.friction),
                pair.restitution,
            );
        }
    }

    private read(withActive: boolean, activeBegins: boolean): void {
        const { session, shapes } = this.roster;
        const records = session.heap.records(session.wasm.takeContacts(session.address, withActive) * Field.Size);
        for (let at = 0; at < records.length; at += Field.Size) {
            const phase = records[at + Field.Phase];
            const first = records[at + Field.ShapeA] | 0;
            const second = records[at + Field.ShapeB] | 0;
            const key = Math.min(first, second) * 2 ** 24 + Math.max(first, second);
            let entry = this.entries.get(key);
            if (!entry && (phase === Phase.Begin || activeBegins)) {
                entry = this.open(key, shapes[first], shapes[second]);
            }
            if (!entry) {
                continue;
            }
            // A pair that parts and meets again in one step, as when a body changes its type, has not parted.
            entry.ended = phase === Phase.Active ? entry.ended : phase === Phase.Separate;
            this.hasEnds ||= entry.ended;
            if (phase !== Phase.Separate) {
                this.describe(entry, records, at, entry.a === shapes[first] ? -1 : 1);
            }
        }
    }

    private open(key: number, first?: ShapeLink, second?: ShapeLink): Entry | undefined {
        if (!first || !second || (first.part.root.isStatic && second.part.root.isStatic)) {
            return undefined;
        }
        const [a, b] = first.part.body.id < second.part.body.id ? [first, second] : [second, first];
        const pair = Pair.create(createCollision(a.part.body, b.part.body), this.timestamp);
        const entry = { pair, a, b, wasSensor: pair.isSensor, startedAt: Infinity, ended: false };
        this.entries.set(key, entry);
        this.unannounced.push(entry);
        this.listed = false;
        return entry;
    }

    private describe({ pair }: Entry, records: Float32Array, at: number, sign: number): void {
        const { collision, contacts } = pair;
        const count = records[at + Field.PointCount] | 0;
        setOverlap(
            collision,
            sign * records[at + Field.NormalX],
            sign * records[at + Field.NormalY],
            records[at + Field.Depth],
        );
        pair.separation = collision.depth;
        pair.contactCount = collision.supportCount = count;
        for (let i = 0; i < count; i++) {
            contacts[i].vertex.x = records[at + Field.Points + 2 * i];
            contacts[i].vertex.y = records[at + Field.Points + 2 * i + 1];
            contacts[i].normalImpulse = -records[at + Field.NormalImpulse] / (count * FRAMES_PER_SECOND);
            contacts[i].tangentImpulse = -records[at + Field.FrictionImpulse] / (count * FRAMES_PER_SECOND);
        }
    }
}
