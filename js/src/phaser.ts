// Phaser has its own copy of Matter. Its bodies are plain objects like carom's, so only the update is replaced, and the
// queries that must agree with it. Scaling is kept from making NaN, which an update refuses.
import { collides, collidesAny } from "./engine/polling";
import type { Vector } from "./geometry/vector";
import type { Body } from "./model/body";
import { Composite } from "./model/composite";
import type { Dialect } from "./simulation/dialect";
import type { Engine } from "./simulation/engine-types";
import { clear, update } from "./simulation/update";

export type { WasmSource } from "./wasm/module";
export { load } from "./wasm/session";

interface PhaserBody extends Body {
    ignoreGravity: boolean;
    gravityScale: { x: number; y: number };
}

/** What the adapter uses of `Phaser.Physics.Matter.Matter`. */
interface Modules extends Pick<Dialect, "Resolver" | "Constraint"> {
    Body: { scale: (body: Body, x: number, y: number, point?: Vector) => void };
    Composite: Pick<typeof Composite, "setModified">;
    Detector: { setBodies(detector: Engine["detector"], bodies: Body[]): void };
    Engine: {
        wrap(bodies: Body[], composites: Composite[]): void;
        attractors(bodies: Body[]): void;
    };
    Collision: object;
    Query: object;
}

const NONE = { x: 0, y: 0 };
const WHOLE = { x: 1, y: 1 };

const LEAST_SCALE = 1e-3;

/** A sprite undoes its last scale before it applies the next, so one of 0 would leave its body NaN for good. */
function reversible(scale: number): number {
    return scale === 0 ? LEAST_SCALE : Math.abs(scale) === Infinity ? 1 / LEAST_SCALE : scale;
}

function dialectOf(modules: Modules, major: number): Dialect {
    return {
        Resolver: modules.Resolver,
        Constraint: modules.Constraint,
        prepare({ world, detector }) {
            if (world.isModified) {
                // No update uses the detector, but a game may ask it.
                modules.Detector.setBodies(detector, Composite.allBodies(world));
                modules.Composite.setModified(world, false, false, true);
            }
            modules.Engine.wrap(Composite.allBodies(world), Composite.allComposites(world));
            modules.Engine.attractors(Composite.allBodies(world));
        },
        // Phaser 3 has `gravityScale`, but does not apply it.
        gravityScale: (body) =>
            (body as PhaserBody).ignoreGravity ? NONE : major > 3 ? (body as PhaserBody).gravityScale : WHOLE,
    };
}

/** Puts `this.matter` of every scene on carom. Call it before `new Phaser.Game`. By default, Phaser is the global one. */
export function install(phaser: unknown = (globalThis as { Phaser?: unknown }).Phaser): void {
    const { VERSION, Physics } = Object(phaser) as { VERSION?: string; Physics?: { Matter?: { Matter?: Modules } } };
    const modules = Physics?.Matter?.Matter;
    if (!VERSION || !modules || !("attractors" in modules.Engine)) {
        throw new TypeError("carom: install needs Phaser 3.90 or 4, in a build that has Matter physics");
    }
    const dialect = dialectOf(modules, parseInt(VERSION));
    Object.assign(modules.Engine, {
        update: (engine: Engine, delta?: number) => update(engine, dialect, delta),
        clear,
    });
    const { scale } = modules.Body;
    modules.Body.scale = (body, x, y, point) => {
        scale(body, reversible(x), reversible(y), point);
    };
    Object.assign(modules.Collision, { collides });
    Object.assign(modules.Query, {
        collides: (body: Body, bodies: Body[]) =>
            collidesAny(
                body,
                bodies.filter((other) => other !== body),
            ),
    });
}
