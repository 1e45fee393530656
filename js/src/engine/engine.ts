import { Common, merge } from "../core/common";
import { unsupported } from "../core/errors";
import type { LooseObject } from "../core/loose";
import { Composite, type World } from "../model/composite";
import { Constraint } from "../model/constraint";
import { clearPairs, type PairLists } from "../model/pair";
import { Sleeping } from "../model/sleeping";
import type * as types from "../simulation/engine-types";
import { DEFAULT_SUBSTEPS } from "../simulation/simulation";
import { backingOf, clear, update } from "../simulation/update";
import { hash, restore, snapshot } from "./snapshot";

export type Engine = types.Engine;

export interface IEngineDefinition extends Partial<Omit<Engine, "gravity" | "timing" | "world">>, LooseObject {
    gravity?: Partial<Engine["gravity"]>;
    timing?: Partial<Engine["timing"]>;
    world?: Composite;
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
        const grid = Grid.create();
        const defaults = {
            gravity: { x: 0, y: 1, scale: 0.001 },
            timing: { timestamp: 0, timeScale: 1, lastDelta: 0, lastElapsed: 0, lastUpdatesPerFrame: 0 },
            enableSleeping: false,
            laws: "matter",
            substeps: DEFAULT_SUBSTEPS,
            positionIterations: 6,
            velocityIterations: 4,
            constraintIterations: 2,
            events: {},
            plugin: {},
            world: (world ?? Composite.create({ label: "World" })) as World,
            pairs: pairs ?? Pairs.create(),
            grid,
            broadphase: grid,
            metrics: {},
        };
        const engine = merge(defaults, settings) as unknown as Engine;
        // Matter 0.12 kept gravity on the world.
        engine.world.gravity = options?.gravity ? engine.gravity : merge(engine.gravity, engine.world.gravity);
        engine.detector = detector ?? createDetector(engine);
        // Now, so that a copy made by spreading shares it.
        backingOf(engine);
        return engine;
    },

    /** Advances by `delta` milliseconds, times `timing.timeScale`. */
    update: ((engine, delta) => update(engine, DIALECT, delta)) as (
        engine: Engine,
        delta?: number,
        correction?: number,
    ) => Engine,

    clear,

    /** Gives the first engine the settings and the world of the second, whose bodies wake and get new ids. */
    merge(engine: Engine, other: IEngineDefinition): void {
        const { world } = other;
        merge(
            engine,
            Object.fromEntries(
                Object.entries(other).filter(([name]) => !["world", "pairs", "detector"].includes(name)),
            ),
        );
        if (world) {
            engine.world = Object.assign(world, { gravity: engine.gravity }) as World;
            Engine.clear(engine);
            for (const body of Composite.allBodies(world)) {
                Sleeping.set(body, false);
                body.id = Common.nextId();
            }
        }
    },

    snapshot,
    restore,
    hash,
};

export type Pairs = PairLists;

export const Pairs = {
    create: (options?: Partial<Pairs>): Pairs =>
        merge({ table: {}, list: [], collisionStart: [], collisionActive: [], collisionEnd: [] }, options),

    /** For an engine's own pairs, use Engine.clear. */
    clear: clearPairs,

    ...unsupported("Pairs", "update"),
};

export type Resolver = object;

export const Resolver = {
    /** Slower impacts, in px per 1/60 s, do not bounce. */
    _restingThresh: 2,
    /** In a slower slide, friction builds up from update to update. */
    _restingThreshTangent: Math.sqrt(6),
    /** Times `friction` and `frictionStatic`, the speed below which a contact sticks. */
    _frictionNormalMultiplier: 5,
    /** The more of it, the less a heavy body holds back one that is driven into it. */
    _positionWarming: 0.8,

    ...unsupported(
        "Resolver",
        "preSolvePosition",
        "solvePosition",
        "postSolvePosition",
        "preSolveVelocity",
        "solveVelocity",
    ),
};

const DIALECT = { Resolver, Constraint };

export type Grid = types.Grid;

/** As in Matter 0.20, no engine uses one. */
export const Grid = {
    create: (options?: object): Grid => merge({ buckets: [], bucketWidth: 48, bucketHeight: 48 }, options),
    ...unsupported("Grid", "update", "clear"),
};
