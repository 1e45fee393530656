import { Common } from "../core/common";
import { finite } from "../core/errors";
import { Events, hasListeners } from "../core/events";
import { Composite } from "../model/composite";
import type { Constraint } from "../model/constraint";
import type { Joint } from "../model/joint";
import { ConstraintRow, JointRow, SettingsRow, Table } from "../wasm/boundary";
import { nameOf, NO_ROW, Session } from "../wasm/session";
import { sendConstraint, turnPoints } from "./constraint-row";
import type { Dialect } from "./dialect";
import type { Engine, UpdateFields } from "./engine-types";
import { receiveJoint, sendJoint } from "./joint-row";
import { PairTracker } from "./pair-tracker";
import { recordBodies, recordEngine } from "./record";
import { Roster } from "./roster";
import type { Tape } from "./tape";
import { Tethers } from "./tether";

export const DEFAULT_SUBSTEPS = 4;

function count(value: number, most: number): number {
    return Common.clamp(Math.ceil(value) || 1, 1, most);
}

/** A world of the C++ engine, kept in line with one of Matter's engines. Only an update tells it of changes. */
export class Simulation {
    readonly session = new Session();
    /** From the start of a step until its collision handlers have run. */
    busy = false;

    private readonly roster = new Roster(this.session);
    private readonly tracker = new PairTracker(this.session, this.roster);
    private readonly constraints = new Tethers<Constraint>(this.session, Table.Constraint);
    private readonly joints = new Tethers<Joint>(this.session, Table.Joint);
    /** For each joint that has changed, the values that the engine was given. */
    private sentJoints: (number[] | null)[] = [];
    /** The first of an update's errors, which waits until the update is whole. */
    private thrown: { error: unknown } | null = null;

    /** Advances by `delta` milliseconds, and triggers the events of that. */
    advance(engine: Engine, dialect: Dialect, delta: number, event: UpdateFields): void {
        this.busy = true;
        try {
            this.send(engine, dialect);
            // The engine takes no shorter step.
            if (delta >= 0.001) {
                this.step(engine, delta, event);
                this.report(engine, event);
            }
        } finally {
            this.busy = false;
            this.roster.clearForces();
        }
        const { thrown } = this;
        this.thrown = null;
        if (thrown) {
            throw thrown.error;
        }
    }

    /** Saves or loads all that is on the JavaScript side. */
    record(tape: Tape, engine: Engine): void {
        recordEngine(tape, engine);
        this.roster.record(tape);
        this.constraints.record(tape);
        this.joints.record(tape);
        this.tracker.record(tape, engine.pairs);
        recordBodies(tape);
        if (tape.loading) {
            Composite.setModified(engine.world, true, true, true);
        }
    }

    close(): void {
        this.tracker.forget();
        this.session.close();
    }

    private configure(engine: Engine, { Resolver, Constraint }: Dialect): void {
        const { x, y, scale = 0.001 } = engine.gravity as Omit<Engine["gravity"], "scale"> & { scale?: number };
        const { substeps = DEFAULT_SUBSTEPS, laws = "matter" }: { substeps?: number; laws?: string } = engine;
        if (laws !== "matter" && laws !== "physical") {
            throw new RangeError(`carom: engine.laws must be "matter" or "physical", not "${laws}"`);
        }
        const row = this.session.rows(Table.Settings);
        row[SettingsRow.GravityX] = finite(x * scale, "engine.gravity");
        row[SettingsRow.GravityY] = finite(y * scale, "engine.gravity");
        row[SettingsRow.Substeps] = count(substeps, 1000);
        row[SettingsRow.Sleeps] = engine.enableSleeping ? 1 : 0;
        row[SettingsRow.Physical] = laws === "physical" ? 1 : 0;
        row[SettingsRow.VelocityIterations] = count(engine.velocityIterations, 1000);
        row[SettingsRow.ConstraintIterations] = count(engine.constraintIterations, 100);
        row[SettingsRow.RestingThresh] = Math.max(finite(Resolver._restingThresh, "Resolver._restingThresh"), 0);
        row[SettingsRow.RestingThreshTangent] = Resolver._restingThreshTangent;
        row[SettingsRow.FrictionNormalMultiplier] = Resolver._frictionNormalMultiplier;
        row[SettingsRow.PositionWarming] = finite(Resolver._positionWarming, "Resolver._positionWarming");
        row[SettingsRow.Warming] = finite(Constraint._warming, "Constraint._warming");
        row[SettingsRow.TorqueDampen] = finite(Constraint._torqueDampen, "Constraint._torqueDampen");
    }

    /** Gives the engine the world as the program has left it. */
    private send(engine: Engine, dialect: Dialect): void {
        const { session, roster, constraints, joints } = this;
        const { world } = engine;
        this.configure(engine, dialect);
        roster.callRoll(Composite.allBodies(world));
        constraints.callRoll(Composite.allConstraints(world));
        joints.callRoll(Composite.allJoints(world));
        if (world.isModified) {
            Composite.setModified(world, false, false, true);
        }
        roster.send(engine, dialect);
        if (constraints.all.length > 0) {
            const order = session.heap.numbers(constraints.all.length);
            const rows = session.rows(Table.Constraint);
            let place = 0;
            for (const { member, row } of constraints.all) {
                order[place++] = row;
                sendConstraint(member, roster, rows, row * ConstraintRow.Size);
            }
        }
        if (joints.all.length > 0) {
            const rows = session.rows(Table.Joint);
            this.sentJoints = joints.all.map(({ member, row }) => sendJoint(member, roster, rows, row * JointRow.Size));
        }
    }

    private step(engine: Engine, delta: number, event: UpdateFields): void {
        const { session, roster, tracker } = this;
        const { heap, wasm } = session;
        const outer = heap.host.announce;
        tracker.beginUpdate(engine.pairs, event.timestamp);
        let handled = false;
        heap.host.announce = (starts) => (handled = this.announceStarts(engine, starts, event));
        let moved: number;
        try {
            moved = wasm.step(session.address, delta / 1000);
        } catch (error) {
            heap.trapped = true;
            throw error;
        } finally {
            heap.host.announce = outer;
        }
        const row = wasm.culprit(Table.Body);
        const body = row === NO_ROW ? undefined : roster.links[row]?.body;
        if (moved < 0) {
            const culprit = body ?? this.constraints.culprit() ?? this.joints.culprit();
            throw session.refusal(culprit ? nameOf(culprit) : "Engine.update");
        }
        if (body) {
            this.hold(new RangeError(`carom: the motion of ${nameOf(body)} overflowed, so it was stopped`));
        }
        roster.receive(moved, delta, (handled as boolean) ? this.hold : null);
        for (const { member } of this.constraints.all) {
            turnPoints(member);
        }
        tracker.finishUpdate(engine.pairs, roster.anyAsleep);
    }

    /** A handler that throws must not unwind through the engine. Returns whether there were handlers. */
    private announceStarts(engine: Engine, starts: number, event: UpdateFields): boolean {
        const heard = hasListeners(engine, "collisionStart");
        this.guard(() => {
            this.tracker.start(starts, engine.pairs);
        });
        if (heard) {
            this.trigger(engine, "collisionStart", event);
            this.guard(() => {
                this.tracker.sendChanges();
            });
        }
        return heard;
    }

    private readonly hold = (error: unknown): void => {
        this.thrown ??= { error };
    };

    private guard(action: () => void): void {
        try {
            action();
        } catch (error) {
            this.hold(error);
        }
    }

    private trigger(engine: Engine, name: `collision${"Start" | "Active" | "End"}`, event: UpdateFields): void {
        const pairs = engine.pairs[name];
        if (pairs.length > 0 && hasListeners(engine, name)) {
            this.guard(() => {
                Events.trigger(engine, name, { pairs, timestamp: event.timestamp, delta: event.delta });
            });
        }
    }

    /** Returns those that broke. */
    private receiveJoints(): Joint[] {
        const rows = this.session.rows(Table.Joint);
        return this.joints.all.flatMap(({ member, row }, i) => {
            const at = row * JointRow.Size;
            receiveJoint(member, this.sentJoints[i], rows, at);
            return rows[at + JointRow.Broken] === 0 ? [] : [member];
        });
    }

    private report(engine: Engine, event: UpdateFields): void {
        const broken = this.joints.all.length > 0 ? this.receiveJoints() : [];
        for (const joint of broken) {
            Composite.remove(engine.world, joint, true);
        }
        this.guard(() => {
            this.roster.announceSleep();
        });
        this.trigger(engine, "collisionActive", event);
        this.trigger(engine, "collisionEnd", event);
        for (const joint of broken) {
            this.guard(() => {
                Events.trigger(engine, "jointBreak", { ...event, joint });
            });
        }
    }
}
