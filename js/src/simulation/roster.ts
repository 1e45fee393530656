import { Events } from "../core/events";
import type { Memento } from "../core/memento";
import { stateOf } from "../model/body-object";
import type { BodyState, Inbox } from "../model/body-state";
import type { Body } from "../model/body-types";
import { Change } from "../model/flags";
import { BodyType, indexOf } from "../wasm/exports";
import type { Session } from "../wasm/session";
import { BodyLink, type Fall, type LinkContext, type ShapeLink } from "./body-link";
import { driveHeldBody } from "./drive";
import { FRAMES_PER_SECOND } from "./units";

const EVERYTHING = Change.Pose | Change.Velocity | Change.Definition | Change.Material | Change.Geometry | Change.Force;

/** Index, position, angle, velocity, angular velocity, and whether asleep. */
const MOTION_SIZE = 8;

/** The bodies of one world, and the traffic between them and the engine. */
export class Roster implements LinkContext {
    readonly shapes: (ShapeLink | undefined)[] = [];
    readonly links = new Map<BodyState, BodyLink>();
    sleeps = false;
    fall: Fall = { x: 0, y: 0, dt: 1 / FRAMES_PER_SECOND, lead: 0 };
    /** Whether any body has been a sensor, and whether a shape may have gone since this was cleared. */
    hasSensors = false;
    lostShapes = false;

    private readonly inbox: Inbox = { changed: [], robbed: false };
    private readonly byIndex: (BodyLink | undefined)[] = [];
    private bodies: readonly Body[] = [];
    private states: readonly BodyState[] = [];
    private rollCalls = 0;
    private movers: BodyLink[] = [];
    private readonly pushed: BodyState[] = [];
    private readonly dozers: BodyState[] = [];

    constructor(readonly session: Session) {}

    /** Makes the engine's bodies those of the list, which must be a new array whenever it changes. */
    callRoll(bodies: readonly Body[]): void {
        if (bodies === this.bodies && !this.inbox.robbed) {
            return;
        }
        const states = bodies.map(stateOf);
        const call = ++this.rollCalls;
        for (const state of states) {
            let link = this.links.get(state);
            if (!link) {
                this.links.set(state, (link = new BodyLink(state, this)));
            }
            if (state.inbox !== this.inbox) {
                this.claim(state);
            }
            link.seenAt = call;
        }
        for (const link of this.links.values()) {
            if (link.seenAt !== call) {
                this.dismiss(link);
            }
        }
        this.bodies = bodies;
        this.states = states;
        this.inbox.robbed = false;
    }

    setSleeps(sleeps: boolean): void {
        if (sleeps !== this.sleeps) {
            this.sleeps = sleeps;
            for (const state of this.states.filter(({ isSleeping }) => isSleeping)) {
                state.isSleeping = sleeps;
                state.mark(Change.Sleep);
            }
        }
    }

    /** Sends the engine all that the program has changed. Forces wait until a step is about to be taken. */
    flush(withForces: boolean): void {
        for (const state of this.states) {
            state.absorb();
        }
        const { changed } = this.inbox;
        const waiting: BodyState[] = [];
        let sent = 0;
        try {
            while (sent < changed.length) {
                const state = changed[sent++];
                if (state.inbox === this.inbox && state.changes !== 0) {
                    const changes = state.changes;
                    state.changes = withForces ? 0 : changes & Change.Force;
                    if (state.changes !== 0) {
                        waiting.push(state);
                    }
                    this.send(state, changes & ~state.changes);
                }
            }
        } finally {
            changed.splice(0, sent);
            waiting.forEach((state) => changed.push(state));
        }
    }

    /** From a collisionStart handler, velocities act on the step in progress. All else waits, as in Matter. */
    flushVelocities(): void {
        for (const state of this.inbox.changed) {
            const link = this.links.get(state);
            if (state.changes & Change.Velocity && link?.type === BodyType.Dynamic && !link.isHeld) {
                link.sendVelocity();
                state.changes = (state.changes & ~Change.Velocity) | Change.Force; // Keeps its place in the inbox.
            }
        }
    }

    /** Held bodies that the program has moved set off, for a step of `dt` seconds. */
    drive(dt: number): void {
        if (this.movers.length > 0) {
            const isHere = (link: BodyLink): boolean => this.links.get(link.state) === link && link.isHeld;
            this.movers = [...new Set(this.movers)].filter(
                (link) => isHere(link) && driveHeldBody(this.session, link, dt),
            );
        }
    }

    /** Copies a step's results into the bodies, except over what a handler has set during it. */
    receive(count: number, handlersRan: boolean): void {
        const motions = this.session.heap.records(count * MOTION_SIZE);
        for (let at = 0; at < motions.length; at += MOTION_SIZE) {
            const link = this.byIndex[motions[at] | 0];
            if (link === undefined || link.driven) {
                continue;
            }
            const { state, velocityScale } = link;
            if (handlersRan) {
                state.absorb();
            }
            const changes = state.changes;
            if ((changes & Change.Pose) === 0) {
                state.x = motions[at + 1];
                state.y = motions[at + 2];
                state.angle = motions[at + 3];
            }
            if ((changes & Change.Velocity) === 0 && velocityScale !== 0) {
                link.receiveVelocity(motions[at + 4], motions[at + 5], motions[at + 6]);
            }
            if (state.isSleeping !== (motions[at + 7] !== 0) && (changes & Change.Sleep) === 0) {
                this.dozers.push(state);
            }
            state.publish();
        }
    }

    /** Triggers the events of the bodies that fell asleep or woke in the last step. */
    announceSleep(): void {
        for (const state of this.dozers.splice(0)) {
            const { sleepThreshold } = state.body;
            if (state.isSleeping || (sleepThreshold > 0 && sleepThreshold < Infinity)) {
                state.isSleeping = !state.isSleeping;
                Events.trigger(state.body, state.isSleeping ? "sleepStart" : "sleepEnd");
            } else {
                state.mark(Change.Sleep);
            }
        }
    }

    /** As in Matter, this also drops a force that a collision handler has just applied. */
    clearForces(): void {
        for (const list of [this.pushed, this.inbox.changed]) {
            for (const state of list) {
                state.force.x = state.force.y = state.torque = 0;
            }
        }
        this.pushed.length = 0;
    }

    bodyAt(index: number): Body | undefined {
        return this.byIndex[index]?.state.body;
    }

    /** Lets go of every body, for a world that is about to be freed. */
    release(): void {
        this.states.filter(({ inbox }) => inbox === this.inbox).forEach((state) => (state.inbox = null));
    }

    remember(memento: Memento): void {
        memento.afterwards(() => {
            this.release();
        });
        memento.fields(this);
        for (const list of [this.shapes, this.byIndex, this.movers, this.inbox.changed]) {
            memento.items(list);
        }
        memento.entries(this.links);
        for (const link of this.links.values()) {
            memento.afterwards(() => {
                this.rob(link.state);
            });
            memento.fields(link);
            link.state.remember(memento);
        }
    }

    private rob({ inbox }: BodyState): void {
        if (inbox && inbox !== this.inbox) {
            inbox.robbed = true;
        }
    }

    /** A body belongs to the engine that updated it last. */
    private claim(state: BodyState): void {
        this.rob(state);
        state.inbox = this.inbox;
        state.changes = 0;
        state.mark(EVERYTHING | (state.isSleeping ? Change.Sleep : 0));
    }

    private dismiss(link: BodyLink): void {
        link.destroy();
        this.links.delete(link.state);
        this.lostShapes = true;
        if (link.handle !== 0) {
            this.byIndex[indexOf(link.handle)] = undefined;
        }
        if (link.state.inbox === this.inbox) {
            link.state.inbox = null;
        }
    }

    private send(state: BodyState, changes: number): void {
        const link = this.links.get(state);
        if (!link) {
            return;
        }
        if (changes & Change.Force) {
            this.pushed.push(state);
        }
        const isNew = link.handle === 0;
        this.lostShapes ||= !isNew && (changes & Change.Geometry) !== 0;
        try {
            link.send(isNew ? changes | (EVERYTHING & ~Change.Force) : changes);
        } finally {
            if (isNew && link.handle !== 0) {
                this.byIndex[indexOf(link.handle)] = link;
            }
        }
        if (changes & Change.Material) {
            this.hasSensors ||= state.isSensor || state.parts.some(({ isSensor }) => isSensor);
        }
        if (
            link.isHeld &&
            changes & (Change.Pose | Change.Velocity) &&
            (!isNew || state.body.speed > 0 || state.spin !== 0)
        ) {
            this.movers.push(link);
        }
    }
}
