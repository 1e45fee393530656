// The names in @types/matter-js that carom's own code has no use for.
import type { IEvent } from "./core/events";
import type { Loose } from "./core/loose";
import type { Runner } from "./engine/runner";
import type { Vector } from "./geometry/vector";
import type { Mouse } from "./input/mouse";
import type { MouseConstraint } from "./input/mouse-constraint";
import type { Composite, ICompositeDefinition, World } from "./model/composite";
import type { Pair } from "./model/pair";
import type { Render } from "./render/render-types";
import type { Detector, Engine } from "./simulation/engine-types";

export type { Dependency } from "./core/plugin";
export type { IRenderLookAtObject } from "./render/view";
export type { IEngineTimingOptions } from "./simulation/engine-types";

export type Gravity = World["gravity"];
export type IDetectorOptions = Partial<Detector>;
export type IGridDefinition = object;
export type IMousePoint = Vector;
export type IWorldDefinition = ICompositeDefinition & Partial<Pick<World, "gravity" | "bounds">>;

export interface IEventTimestamped<Source> extends IEvent<Source> {
    timestamp: number;
    delta: Source extends Engine ? number : undefined;
}

export interface IEventCollision<Source> extends IEventTimestamped<Source> {
    name: "collisionStart" | "collisionActive" | "collisionEnd";
    pairs: Pair[];
}

export interface IEventComposite<Source> extends IEvent<Source> {
    name: "beforeAdd" | "afterAdd" | "beforeRemove" | "afterRemove";
    object: Loose;
}

export interface IMouseEvent<Source> extends IEvent<Source> {
    name: "mousedown" | "mousemove" | "mouseup";
    mouse: Mouse;
}

export type ICallback<Source> = (event: IEvent<Source>) => void;
export type ICollisionCallback = (event: IEventCollision<Engine>) => void;
export type ICompositeCallback = (event: IEventComposite<Composite>) => void;
export type IEngineCallback = (event: IEventTimestamped<Engine>) => void;
export type IMouseCallback = (event: IMouseEvent<MouseConstraint>) => void;
export type IRenderCallback = (event: IEventTimestamped<Render>) => void;
export type IRunnerCallback = (event: IEventTimestamped<Runner>) => void;
