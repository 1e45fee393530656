import type { Memento } from "../core/memento";
import type { JointSlot } from "./joint-slot";

interface Link {
    readonly slot: JointSlot;
    remember(memento: Memento): void;
}

/** A link for each constraint, or each joint, of a world. */
export class LinkSet<Member, MemberLink extends Link> {
    links = new Map<Member, MemberLink>();
    private members: readonly Member[] = [];

    constructor(private readonly create: (member: Member) => MemberLink) {}

    /** The list must be a new array whenever it changes. */
    callRoll(members: readonly Member[]): void {
        if (members !== this.members) {
            const former = this.links;
            this.members = members;
            this.links = new Map(members.map((member) => [member, former.get(member) ?? this.create(member)]));
            for (const [member, { slot }] of former) {
                if (!this.links.has(member)) {
                    slot.empty();
                }
            }
        }
    }

    remember(memento: Memento): void {
        memento.fields(this);
        for (const link of this.links.values()) {
            link.remember(memento);
        }
    }
}
