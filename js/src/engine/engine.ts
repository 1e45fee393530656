import { Common, merge } from "../core/common";
import { finite, unsupported } from "../core/errors";
import { Events } from "../core/events";
import type { LooseObject } from "../core/loose";
import { Composite, type World } from "../model/composite";
import type * as types from "../simulation/engine-types";
import type { PairLists } from "../simulation/pair-tracker";
import { type PairRequest, resting, type Saved, Simulation } from "../simulation/simulation";
import { DEFAULT_SUBSTEPS } from "../simulation/units";

export type Engine = types.Engine;

export interface IEngineDefinition extends Partial<Omit<Engine, "gravity" | "timing" | "world">>, LooseObject {
    gravity?: Partial<Engine["gravity"]>;
    timing?: Partial<Engine["timing"]>;
    world?: Composite;
}

/** The state of an engine at one moment, for Engine.restore. */
export interface Snapshot {
    /** The engine's `timing.timestamp` at that moment. */
    readonly timestamp: number;
}

/** An engine's hidden side. Its world in WebAssembly is made on first use. */
class Backing implements PairRequest {
    readonly lists = Pairs.create();
    asked = false;
    simulation: Simulation | null = null;
    /** Tells this simulation's snapshots from those of one that was cleared. */
    epoch = {};
    clearSoon = false;
}

const BACKING = Symbol("carom");
const snapshots = new WeakMap<Snapshot, Saved & { epoch: object }>();

function backingOf(engine: Engine): Backing {
    const backing = (engine as { [BACKING]?: Backing } | null | undefined)?.[BACKING];
    if (!backing) {
        throw new TypeError("carom: expected an engine made by Engine.create");
    }
    return backing;
}

function simulationOf(engine: Engine): Simulation {
    const backing = backingOf(engine);
    return (backing.simulation ??= new Simulation(engine, backing));
}

function idleSimulation(engine: Engine, caller: string): Simulation {
    const simulation = simulationOf(engine);
    if (simulation.busy) {
        throw new Error(`carom: ${caller} cannot be called from a collision handler of the same engine`);
    }
    return simulation;
}

/** The simulation, knowing all that the program has changed, unless it is in the middle of a step. */
export function currentSimulation(engine: Engine): Simulation {
    const simulation = simulationOf(engine);
    if (!simulation.busy) {
        simulation.synchronise();
    }
    return simulation;
}

/** Pairs cost time, so the engine keeps them only from the first look onwards. */
function watchedLists(backing: Backing): PairLists {
    const look = (name: keyof PairLists) => (): unknown => {
        const { simulation } = backing;
        backing.asked = true;
        if (simulation && !simulation.tracker.tracking && !simulation.busy) {
            simulation.tracker.startTracking();
        }
        if (name === "list" || name === "table") {
            simulation?.tracker.listPairs(name === "table");
        }
        return backing.lists[name];
    };
    const names = Object.keys(backing.lists) as (keyof PairLists)[];
    return Object.defineProperties(
        {} as PairLists,
        Object.fromEntries(names.map((name) => [name, { enumerable: true, get: look(name) }])),
    );
}

function createDetector(engine: Engine): types.Detector {
    return {
        pairs: engine.pairs,
        get bodies() {
            return [...Composite.allBodies(engine.world)];
        },
        get collisions() {
            return engine.pairs.list.filter((pair) => pair.isActive).map((pair) => pair.collision);
        },
        set bodies(_) {
            // The engine's detector always has the world's bodies.
        },
        set collisions(_) {
            // And their collisions.
        },
    };
}

export const Engine = {
    create(options?: IEngineDefinition): Engine {
        if (Common.isElement(options) || options?.render) {
            throw new Error("carom: Engine.create does not make a renderer, as early Matter did: use Render.create");
        }
        const { world, pairs, detector, ...settings } = options ?? {};
        if (pairs ?? detector) {
            throw new Error("carom: Engine.create: a custom `pairs` or `detector` is not supported");
        }
        const backing = new Backing();
        const defaults = {
            gravity: { x: 0, y: 1, scale: 0.001 },
            timing: { timestamp: 0, timeScale: 1, lastDelta: 0, lastElapsed: 0, lastUpdatesPerFrame: 0 },
            enableSleeping: false,
            substeps: DEFAULT_SUBSTEPS,
            positionIterations: 6,
            velocityIterations: 4,
            constraintIterations: 2,
            events: {},
            plugin: {},
            world: (world ?? Composite.create({ label: "World" })) as World,
            pairs: watchedLists(backing),
        };
        const engine = Object.defineProperty(merge(defaults, settings), BACKING, { value: backing }) as Engine;
        // Matter 0.12 kept gravity on the world.
        engine.world.gravity = options?.gravity ? engine.gravity : merge(engine.gravity, engine.world.gravity);
        return Object.assign(engine, { detector: createDetector(engine) });
    },

    /** Advances by `delta` milliseconds, times `timing.timeScale`. */
    update(engine: Engine, delta: number = Common._baseDelta): Engine {
        const started = Common.now();
        const { timing } = engine;
        const scaled = finite(delta * timing.timeScale, "Engine.update: delta × timing.timeScale");
        if (scaled > 10_000) {
            throw new RangeError(`carom: Engine.update: delta is ${scaled} ms, and the most is 10000`);
        }
        idleSimulation(engine, "Engine.update");
        timing.timestamp += scaled;
        timing.lastDelta = scaled;
        const event = { timestamp: timing.timestamp, delta: scaled };
        Events.trigger(engine, "beforeUpdate", event);
        Events.trigger(engine, "beforeSolve", event);
        try {
            simulationOf(engine).advance(scaled);
        } finally {
            if (backingOf(engine).clearSoon) {
                Engine.clear(engine);
            }
        }
        Events.trigger(engine, "afterUpdate", event);
        timing.lastElapsed = Common.now() - started;
        return engine;
    },

    /** Forgets all pairs and frees the engine's memory at once. The world's bodies stay, and it can go on. */
    clear(engine: Engine): void {
        const backing = backingOf(engine);
        backing.clearSoon = backing.simulation?.busy ?? false;
        if (!backing.clearSoon) {
            backing.simulation?.close();
            backing.simulation = null;
            backing.epoch = {};
            Pairs.clear(backing.lists);
        }
    },

    /** Gives the first engine the settings and the world of the second. */
    merge(engine: Engine, other: IEngineDefinition): void {
        const { world } = other;
        merge(
            engine,
            Object.fromEntries(
                Object.entries(other).filter(([name]) => !["world", "pairs", "detector"].includes(name)),
            ),
        );
        if (world) {
            engine.world = Object.assign(world, { gravity: engine.gravity });
            Engine.clear(engine);
        }
    },

    /** Saves the bodies, constraints and joints, what is in which composite, the contacts and the time. */
    snapshot(engine: Engine): Snapshot {
        const saved = idleSimulation(engine, "Engine.snapshot").save();
        const snapshot = { timestamp: engine.timing.timestamp };
        snapshots.set(snapshot, { ...saved, epoch: backingOf(engine).epoch });
        return snapshot;
    },

    /** Puts the very same objects back as they were. From there the same calls give the same bits and events. */
    restore(engine: Engine, snapshot: Snapshot): void {
        const saved = snapshots.get(snapshot);
        if (saved?.epoch !== backingOf(engine).epoch) {
            throw new Error(
                "carom: Engine.restore: the snapshot is not of this engine, or the engine was cleared since",
            );
        }
        idleSimulation(engine, "Engine.restore").restore(saved);
    },

    /** Sixteen hexadecimal digits that sum up the state of every body. */
    hash(engine: Engine): string {
        const { wasm, address } = currentSimulation(engine).session;
        return [true, false]
            .map((high) => (wasm.stateHash(address, high) >>> 0).toString(16).padStart(8, "0"))
            .join("");
    },
};

export type Pairs = PairLists;

export const Pairs = {
    create: (): Pairs => ({ table: {}, list: [], collisionStart: [], collisionActive: [], collisionEnd: [] }),

    /** For an engine's own pairs, use Engine.clear. */
    clear(pairs: Pairs): Pairs {
        Object.entries(Pairs.create()).forEach(([name, empty]) => Reflect.set(pairs, name, empty));
        return pairs;
    },

    ...unsupported("Pairs", "update"),
};

export const Resolver = {
    /** Impacts slower than a third of this, in px per 1/60 s, do not bounce. */
    get _restingThresh(): number {
        return resting.threshold;
    },

    set _restingThresh(threshold: number) {
        resting.threshold = Math.max(finite(threshold, "Resolver._restingThresh"), 0);
    },

    ...unsupported(
        "Resolver",
        "preSolvePosition",
        "solvePosition",
        "postSolvePosition",
        "preSolveVelocity",
        "solveVelocity",
    ),
};

export const Grid = unsupported("Grid", "create", "update", "clear");
