// Matter's Engine.update and Engine.clear, for an engine of carom's or of Phaser's.
import { Common } from "../core/common";
import { finite } from "../core/errors";
import { Events } from "../core/events";
import { clearPairs } from "../model/pair";
import type { Dialect } from "./dialect";
import type { Engine } from "./engine-types";
import { Simulation } from "./simulation";

/** In milliseconds. A longer update is the return from a pause, such as a hidden tab, and moves things by one frame. */
const LONGEST_UPDATE = 10_000;

/** An engine's hidden side. Its world in WebAssembly is made on first use. */
interface Backing {
    simulation: Simulation | null;
    clearSoon: boolean;
}

const BACKING = Symbol("carom");

/** It lies behind a function, which a reactive proxy leaves alone. */
export function backingOf(engine: Engine): Backing {
    const holder = engine as (Partial<Engine> & { [BACKING]?: () => Backing }) | null | undefined;
    if (!holder?.world || !holder.timing || !holder.pairs) {
        throw new TypeError("carom: expected an engine made by Engine.create");
    }
    if (!holder[BACKING]) {
        const backing = { simulation: null, clearSoon: false };
        holder[BACKING] = () => backing;
    }
    return holder[BACKING]();
}

export function idleSimulation(engine: Engine, caller: string): Simulation {
    const backing = backingOf(engine);
    if (backing.simulation?.session.heap.trapped) {
        clear(engine);
    }
    const simulation = (backing.simulation ??= new Simulation());
    if (simulation.busy) {
        throw new Error(`carom: ${caller} cannot be called from a collision handler of the same engine`);
    }
    return simulation;
}

export function update(engine: Engine, dialect: Dialect, delta = Common._baseDelta): Engine {
    const started = Common.now();
    idleSimulation(engine, "Engine.update");
    const { timing } = engine;
    const scaled = finite(delta * timing.timeScale, "Engine.update: delta × timing.timeScale");
    timing.timestamp += scaled;
    timing.lastDelta = scaled;
    const event = { timestamp: timing.timestamp, delta: scaled };
    Events.trigger(engine, "beforeUpdate", event);
    dialect.prepare?.(engine);
    Events.trigger(engine, "beforeSolve", event);
    try {
        const simulated = scaled > LONGEST_UPDATE ? Common._baseDelta : scaled;
        idleSimulation(engine, "Engine.update").advance(engine, dialect, simulated, event);
    } finally {
        if (backingOf(engine).clearSoon) {
            clear(engine);
        }
    }
    Events.trigger(engine, "afterUpdate", event);
    timing.lastElapsed = Common.now() - started;
    return engine;
}

/** Forgets all pairs and frees the engine's memory at once. The world's bodies stay, and it can go on. */
export function clear(engine: Engine): void {
    const backing = backingOf(engine);
    backing.clearSoon = backing.simulation?.busy ?? false;
    if (!backing.clearSoon) {
        backing.simulation?.close();
        backing.simulation = null;
        clearPairs(engine.pairs);
    }
}
