import type { Body } from "../model/body";
import { Pair, type PairLists, relist } from "../model/pair";
import { markOf, wholeOf } from "../model/placement";
import { Table, TouchRow } from "../wasm/boundary";
import type { Session } from "../wasm/session";
import { describe, LivePair, type TouchSource } from "./live-pair";
import type { Roster } from "./roster";
import type { Tape } from "./tape";

/** Lets a query know that the two touch, which their vertices alone may not show. */
function noteTouch({ bodyA: a, bodyB: b }: LivePair, touching: boolean): void {
    const first = markOf(a);
    const second = markOf(b);
    first.pairs += touching ? 1 : -1;
    second.pairs += touching ? 1 : -1;
    if (touching) {
        (a.parent.isStatic ? second : first).touching.push((a.parent.isStatic ? first : second).serial);
        return;
    }
    const at = first.touching.indexOf(second.serial);
    const list = at >= 0 ? first.touching : second.touching;
    const index = at >= 0 ? at : list.indexOf(first.serial);
    if (index >= 0) {
        list[index] = list[list.length - 1];
        list.pop();
    }
}

function isIdle(part: Body): boolean {
    const { isStatic, isSleeping } = wholeOf(part);
    return isStatic || isSleeping;
}

/** Keeps Matter's pairs in line with the engine's touches. */
export class PairTracker {
    /** Those from before this update, those that started in it, and those that ended in it. */
    private pairs: LivePair[] = [];
    private started: LivePair[] = [];
    private ended: LivePair[] = [];
    private timestamp = 0;

    constructor(
        private readonly session: Session,
        private readonly roster: Roster,
    ) {}

    beginUpdate(lists: PairLists, timestamp: number): void {
        const rows = this.session.rows(Table.Touch);
        this.timestamp = timestamp;
        this.release();
        // The program may have made any pair a sensor since the last update.
        for (const pair of this.pairs) {
            rows[pair._row * TouchRow.Size + TouchRow.Passes] = pair.isSensor ? 1 : 0;
        }
        lists.collisionStart = [];
        lists.collisionActive = [];
        lists.collisionEnd = [];
    }

    /** Makes pairs of the touches that the engine has listed. */
    start(count: number, lists: PairLists): void {
        const { session, roster, timestamp, source } = this;
        const starts = session.heap.numbers(count);
        const rows = session.rows(Table.Touch);
        for (let i = 0; i < count; i++) {
            const row = starts[i] | 0;
            const at = row * TouchRow.Size;
            const a = roster.shapes[rows[at + TouchRow.ShapeA] | 0]?.part as Body;
            const b = roster.shapes[rows[at + TouchRow.ShapeB] | 0]?.part as Body;
            const inOrder = a.id < b.id;
            const pair = new LivePair(inOrder ? a : b, inOrder ? b : a, timestamp, row, inOrder, source);
            rows[at + TouchRow.Announced] = inOrder ? 1 : -1;
            rows[at + TouchRow.Passes] = pair.isSensor ? 1 : 0;
            noteTouch(pair, true);
            this.started.push(pair);
            lists.list.push(pair);
            lists.collisionStart.push(pair);
        }
        relist(lists);
    }

    /** After the collisionStart handlers: what they changed on the new pairs and their bodies goes to the solver. */
    sendChanges(): void {
        const rows = this.session.rows(Table.Touch);
        const bodyRows = this.session.rows(Table.Body);
        for (const { _row, _details, isSensor, isActive, bodyA, bodyB } of this.started) {
            const at = _row * TouchRow.Size;
            const [a, b] = [wholeOf(bodyA), wholeOf(bodyB)];
            rows[at + TouchRow.Passes] = isSensor || !isActive ? 1 : 0;
            if (_details && _details.friction !== Math.min(a.friction, b.friction)) {
                rows[at + TouchRow.Friction] = _details.friction;
            }
            if (_details && _details.restitution !== Math.max(a.restitution, b.restitution)) {
                rows[at + TouchRow.Restitution] = _details.restitution;
            }
            this.roster.sendMotion(a, bodyRows);
            this.roster.sendMotion(b, bodyRows);
        }
    }

    /** Settles which pairs went on touching and which parted. */
    finishUpdate(lists: PairLists, anyAsleep: boolean): void {
        const rows = this.session.rows(Table.Touch);
        const { pairs, started, ended, timestamp } = this;
        let kept = 0;
        for (const pair of pairs) {
            const at = pair._row * TouchRow.Size;
            if (rows[at + TouchRow.Touching] === 0) {
                rows[at + TouchRow.Announced] = rows[at + TouchRow.Passes] = 0;
                this.end(pair);
                continue;
            }
            pair.isActive = !(anyAsleep && isIdle(pair.bodyA) && isIdle(pair.bodyB));
            if (pair.isActive) {
                describe(pair, rows, timestamp);
            }
            pairs[kept++] = pair;
        }
        lists.collisionActive = anyAsleep ? pairs.filter((pair, i) => i < kept && pair.isActive) : pairs.slice(0, kept);
        for (const pair of started) {
            pairs[kept++] = pair;
        }
        pairs.length = kept;
        lists.list = pairs.slice();
        this.started = [];
        if (ended.length > 0) {
            lists.collisionEnd = ended.slice();
            relist(lists);
        }
    }

    /** Ends every pair, with no event. */
    forget(): void {
        for (const pair of this.pairs.splice(0)) {
            this.end(pair);
        }
        this.release();
    }

    record(tape: Tape, lists: PairLists): void {
        const { loading } = tape;
        if (loading) {
            this.forget();
        }
        const { pairs, source } = this;
        const rows = this.session.rows(Table.Touch);
        this.timestamp = tape.number(this.timestamp);
        for (let i = 0, count = tape.number(pairs.length); i < count; i++) {
            // A snapshot that came from bytes has only what the pair is made of.
            const kept = tape.keep(pairs.at(i));
            const a = tape.keep(kept?.bodyA as Body);
            const b = tape.keep(kept?.bodyB as Body);
            const time = tape.number(kept?.timeCreated ?? 0);
            const row = tape.number(kept?._row ?? 0);
            const inOrder = tape.flag(kept?._inOrder ?? false);
            const pair = (pairs[i] = kept ?? new LivePair(a, b, time, row, inOrder, source));
            pair.isSensor = tape.flag(pair.isSensor);
            pair.isActive = tape.flag(pair.isActive);
            tape.body(a);
            tape.body(b);
            if (loading) {
                pair._source = source;
                pair._ended = false;
                noteTouch(pair, true);
                describe(pair, rows, this.timestamp);
            }
        }
        if (loading) {
            lists.list = pairs.slice();
            relist(lists);
        }
    }

    private readonly source: TouchSource = () => ({ rows: this.session.rows(Table.Touch), timestamp: this.timestamp });

    private end(pair: LivePair): void {
        pair.isActive = false;
        pair._ended = true;
        if (pair._details) {
            Pair.setActive(pair._details, false);
        }
        noteTouch(pair, false);
        this.ended.push(pair);
    }

    private release(): void {
        for (const pair of this.ended) {
            pair._source = null;
        }
        this.ended = [];
    }
}
