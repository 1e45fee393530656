// Everything that the package exports.
import { Common } from "./core/common";
import type { LooseFunction } from "./core/loose";
import { Plugin, type PluginHost } from "./core/plugin";
import { Engine as Stepping } from "./engine/engine";
import { Runner } from "./engine/runner";
import type * as simulation from "./simulation/engine-types";

export { Common } from "./core/common";
export { Events, type IEvent } from "./core/events";
export { Plugin } from "./core/plugin";
export { Collision, Detector, SAT } from "./engine/collision";
export { Grid, type IEngineDefinition, Pairs, Resolver } from "./engine/engine";
export { type IRaycastOptions, Query, type RayHit } from "./engine/query";
export { type IRunnerOptions, Runner } from "./engine/runner";
export type { Snapshot } from "./engine/snapshot";
export { Axes } from "./geometry/axes";
export { Bounds } from "./geometry/bounds";
export { Svg } from "./geometry/svg";
export { Vector } from "./geometry/vector";
export { type Vertex, Vertices } from "./geometry/vertices";
export { Mouse } from "./input/mouse";
export { type IMouseConstraintDefinition, MouseConstraint } from "./input/mouse-constraint";
export { Bodies } from "./model/bodies";
export { Body } from "./model/body";
export type {
    IBodyDefinition,
    IBodyExtras,
    IBodyRenderOptions,
    IBodyRenderOptionsSprite,
    IChamfer,
    IChamferableBodyDefinition,
    ICollisionFilter,
} from "./model/body-types";
export { Composite, type ICompositeDefinition, World } from "./model/composite";
export { Composites } from "./model/composites";
export { Constraint, type IConstraintDefinition, type IConstraintRenderDefinition } from "./model/constraint";
export { type IJointDefinition, Joint } from "./model/joint";
export { Contact, Pair } from "./model/pair";
export { Sleeping } from "./model/sleeping";
export { Render } from "./render/render";
export type { IRenderDefinition, IRendererOptions } from "./render/render-types";
export type { WasmSource } from "./wasm/module";
export { load } from "./wasm/session";
export type * from "./type-names";

export type Engine = simulation.Engine;

/** `Engine.run` is the older name of `Runner.run`. */
export const Engine = Object.assign(Stepping, { run: Runner.run });

/** Plugins ask for these two, so they name the API that is offered and not this package. */
export const name = "matter-js";
export const version = "0.20.0";

export const uses: (Plugin | string)[] = [];
export const used: string[] = [];

/** The object that programs hold, which plugins read and add to. */
let host: PluginHost = { name, version, uses, used };

/** @internal */
export function gather<T extends PluginHost>(members: T): T {
    return (host = members);
}

export function use(...plugins: (Plugin | string)[]): void {
    Plugin.use(host, plugins);
}

/** Runs a function before the one at a path such as "Engine.update". */
export function before(path: string, action: LooseFunction): LooseFunction {
    return Common.chainPathBefore(host, path.replace(/^Matter\./, ""), action);
}

/** Runs a function after the one at a path, with that one's result as `this`. */
export function after(path: string, action: LooseFunction): LooseFunction {
    return Common.chainPathAfter(host, path.replace(/^Matter\./, ""), action);
}
