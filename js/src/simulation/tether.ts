// What constraints and joints have in common: each has a row, and holds two bodies together.
import type { Table } from "../wasm/boundary";
import type { Session } from "../wasm/session";
import type { Tape } from "./tape";

export interface Tether<Member> {
    readonly member: Member;
    readonly row: number;
}

/** A row for each constraint, or each joint, of a world. */
export class Tethers<Member> {
    /** It is replaced, never edited. */
    all: readonly Tether<Member>[] = [];
    private called: readonly Member[] = [];

    constructor(
        private readonly session: Session,
        private readonly table: Table,
    ) {}

    /** The list must be a new array whenever it changes. */
    callRoll(members: readonly Member[]): void {
        const { session, table, all } = this;
        const same =
            members === this.called ||
            (members.length === all.length && all.every(({ member }, i) => member === members[i]));
        this.called = members;
        if (!same) {
            const wanted = new Set(members);
            const former = new Map(all.map((tether) => [tether.member, tether]));
            for (const { row } of all.filter(({ member }) => !wanted.has(member))) {
                session.remove(table, row);
            }
            this.all = Array.from(wanted, (member) => former.get(member) ?? { member, row: session.add(table) });
        }
    }

    culprit(): Member | undefined {
        const culprit = this.session.wasm.culprit(this.table);
        return this.all.find(({ row }) => row === culprit)?.member;
    }

    record(tape: Tape): void {
        this.all = tape.keep(this.all);
        this.called = tape.loading ? [] : this.called;
    }
}
