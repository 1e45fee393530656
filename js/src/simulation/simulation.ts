import { finite } from "../core/errors";
import { Events, hasListeners } from "../core/events";
import { Memento } from "../core/memento";
import { Composite } from "../model/composite";
import type { Constraint } from "../model/constraint";
import type { Joint } from "../model/joint";
import { indexOf } from "../wasm/exports";
import { Session } from "../wasm/session";
import { ConstraintLink } from "./constraint-link";
import type { Engine } from "./engine-types";
import { JointLink } from "./joint-link";
import { LinkSet } from "./link-set";
import { type PairLists, PairTracker } from "./pair-tracker";
import { Roster } from "./roster";
import { FORCE_SCALE, FRAMES_PER_SECOND, leadShare, PIXELS_PER_METER } from "./units";

/** The engine takes no shorter step, in seconds. */
const SHORTEST_STEP = 1e-6;

/** Programs lower Matter's `Resolver._restingThresh` to let slow bodies bounce. */
export const resting = { threshold: 2 };

export interface PairRequest {
    readonly lists: PairLists;
    /** The program has looked at `engine.pairs`. */
    asked: boolean;
}

export interface Saved {
    /** Of the engine's own snapshot, which is freed along with the memento. */
    readonly address: number;
    readonly memento: Memento;
}

/** A world of the C++ engine, kept in line with one of Matter's engines. */
export class Simulation {
    readonly session = new Session(PIXELS_PER_METER);
    readonly roster = new Roster(this.session);
    readonly tracker: PairTracker;
    /** From the start of a step until its collision handlers have run. */
    busy = false;

    private readonly constraints = new LinkSet((constraint: Constraint) => new ConstraintLink(constraint, this.roster));
    private readonly joints = new LinkSet((joint: Joint) => new JointLink(joint, this.roster));
    private settings: readonly number[] = [];
    private handlersRan = false;
    private thrown: { error: unknown } | null = null;

    constructor(
        private readonly engine: Engine,
        private readonly pairs: PairRequest,
    ) {
        this.tracker = new PairTracker(this.roster, pairs.lists);
    }

    /** Gives the engine the world as the program has left it, for a question or for a step of `dt` seconds. */
    synchronise(dt = 0): void {
        const { engine, roster } = this;
        const { world } = engine;
        roster.callRoll(Composite.allBodies(world));
        if (world.isModified) {
            Composite.setModified(world, false, false, true);
        }
        roster.setSleeps(Boolean(engine.enableSleeping as unknown));
        this.configure(dt > 0 ? dt : roster.fall.dt);
        roster.flush(dt > 0);
        this.constraints.callRoll(Composite.allConstraints(world));
        this.joints.callRoll(Composite.allJoints(world));
        const iterations = Math.min(Math.max(Math.ceil(engine.constraintIterations) || 1, 1), 100);
        const closing: ConstraintLink[] = [];
        for (const link of this.constraints.links.values()) {
            link.send(iterations);
            if (dt > 0 && link.isClosing) {
                closing.push(link);
            }
        }
        for (const link of closing) {
            link.close(closing.length);
            link.send(iterations);
        }
        for (const link of this.joints.links.values()) {
            link.send();
        }
    }

    /** Advances by `delta` milliseconds, and triggers the events of that. */
    advance(delta: number): void {
        const dt = delta / 1000;
        this.busy = true;
        try {
            if (dt >= SHORTEST_STEP) {
                this.step(dt, { timestamp: this.engine.timing.timestamp, delta });
            } else {
                this.synchronise();
            }
        } finally {
            this.busy = false;
            this.roster.clearForces();
        }
    }

    save(): Saved {
        const { engine, session } = this;
        this.synchronise();
        const memento = new Memento();
        memento.fields(engine, "world", "enableSleeping", "substeps");
        memento.fields(engine.gravity);
        memento.fields(engine.timing, "timestamp", "timeScale");
        for (const composite of [engine.world, ...Composite.allComposites(engine.world)]) {
            memento.fields(composite, "parent", "cache", "bodies", "constraints", "joints", "composites");
            memento.fields(composite.cache);
            for (const list of [composite.bodies, composite.constraints, composite.joints, composite.composites]) {
                memento.items(list);
            }
        }
        memento.fields(this, "settings" as keyof this);
        for (const part of [this.roster, this.constraints, this.joints, this.tracker]) {
            part.remember(memento);
        }
        const address = session.check(session.wasm.save(session.address), "Engine.snapshot");
        session.heap.snapshotUndertaker.register(memento, address);
        return { address, memento };
    }

    restore({ address, memento }: Saved): void {
        const { session } = this;
        session.check(session.wasm.restore(session.address, address), "Engine.restore");
        memento.restore();
    }

    close(): void {
        this.roster.release();
        this.session.close();
    }

    private configure(dt: number): void {
        const { engine, session, roster, tracker } = this;
        const { x, y, scale = 0.001 } = engine.gravity as Omit<Engine["gravity"], "scale"> & { scale?: number };
        const substeps = Math.min(engine.substeps * Math.max(Math.round(dt * FRAMES_PER_SECOND), 1), 1000);
        // A sensor's overlaps are known only while they are reported, and a listener may come at any time.
        const report = tracker.tracking || roster.hasSensors;
        const settings = [
            x * scale * FORCE_SCALE,
            y * scale * FORCE_SCALE,
            substeps,
            Number(roster.sleeps),
            20 * resting.threshold,
            Number(report),
        ];
        if (settings.some((value, i) => value !== this.settings[i])) {
            const [gravityX, gravityY] = settings.slice(0, 2).map((value) => finite(value, "engine.gravity"));
            session.check(
                session.wasm.configure(
                    session.address,
                    gravityX,
                    gravityY,
                    substeps,
                    roster.sleeps,
                    settings[4],
                    report,
                ),
                "Engine.update",
            );
            this.settings = settings;
        }
        roster.fall = { x: settings[0] * dt, y: settings[1] * dt, dt, lead: leadShare(substeps) };
    }

    private step(dt: number, event: object): void {
        const { engine, session, roster, tracker } = this;
        const wantsActive = this.pairs.asked || hasListeners(engine, "collisionActive");
        if (
            !tracker.tracking &&
            (wantsActive || hasListeners(engine, "collisionStart") || hasListeners(engine, "collisionEnd"))
        ) {
            tracker.startTracking();
        }
        this.synchronise(dt);
        roster.drive(dt);
        if (tracker.tracking) {
            tracker.beginUpdate(engine.timing.timestamp);
        }

        const moved = this.runEngine(dt, event);
        session.check(moved + 1, "Engine.update");
        roster.receive(moved, this.handlersRan);
        for (const link of this.constraints.links.values()) {
            link.receive();
        }
        const broken = this.collectMishaps();
        for (const link of this.joints.links.values()) {
            link.receive();
        }
        this.report(event, broken, wantsActive);
    }

    /** A handler that throws must not unwind through the engine, so the step finishes first. */
    private runEngine(dt: number, event: object): number {
        const { session, roster } = this;
        const outer = session.heap.announce;
        this.handlersRan = false;
        session.heap.announce = () => {
            this.handlersRan = true;
            this.guard(() => {
                this.tracker.collect(false);
                this.announceStarts(event);
                roster.flushVelocities();
            });
        };
        const moved = session.wasm.step(session.address, dt, roster.sleeps);
        session.heap.announce = outer;
        return moved;
    }

    private guard(action: () => void): void {
        try {
            action();
        } catch (error) {
            this.thrown ??= { error };
        }
    }

    private announceStarts(event: object): void {
        const pairs = this.tracker.takeStarts();
        if (pairs.length > 0) {
            Events.trigger(this.engine, "collisionStart", { ...event, pairs });
            this.tracker.applyChanges();
        }
    }

    /** Returns the joints that broke. */
    private collectMishaps(): Joint[] {
        const { session, roster } = this;
        const count = session.wasm.mishaps(session.address);
        const broken: Joint[] = [];
        const handles = count > 0 ? session.heap.numbers(2 * count).slice() : [];
        for (let i = 0; i < handles.length; i += 2) {
            for (const [joint, { slot }] of this.joints.links) {
                if (handles[i] !== 0 && slot.handle === handles[i]) {
                    slot.empty();
                    broken.push(joint);
                    Composite.remove(this.engine.world, joint, true);
                }
            }
            const body = handles[i + 1] === 0 ? undefined : roster.bodyAt(indexOf(handles[i + 1]));
            if (body) {
                const message = `carom: the motion of "${body.label}" (id ${body.id}) overflowed, so it was stopped`;
                this.thrown ??= { error: new RangeError(message) };
            }
        }
        return broken;
    }

    private report(event: object, broken: readonly Joint[], wantsActive: boolean): void {
        const {
            engine,
            tracker,
            pairs: { lists },
        } = this;
        this.guard(() => {
            this.roster.announceSleep();
        });
        if (tracker.tracking) {
            tracker.collect(wantsActive);
            // Matter gives one batch in an update, so pairs that the engine found later join the next.
            if (lists.collisionStart.length === 0) {
                this.guard(() => {
                    this.announceStarts(event);
                });
            }
            tracker.finishStep(wantsActive);
            for (const name of ["collisionActive", "collisionEnd"] as const) {
                if (lists[name].length > 0) {
                    this.guard(() => {
                        Events.trigger(engine, name, { ...event, pairs: lists[name] });
                    });
                }
            }
            if (wantsActive) {
                tracker.notePassing();
            }
        }
        const { thrown } = this;
        this.thrown = null;
        for (const joint of broken) {
            Events.trigger(engine, "jointBreak", { ...event, joint });
        }
        if (thrown) {
            throw thrown.error;
        }
    }
}
