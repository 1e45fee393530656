import type { Emits } from "../core/events";
import type { LooseObject } from "../core/loose";
import type { Body } from "../model/body-types";
import type { World } from "../model/composite";
import type { Joint } from "../model/joint";
import type { Collision, Pair } from "../model/pair";
import type { PairLists } from "./pair-tracker";

export interface Detector {
    bodies: Body[];
    collisions: Collision[];
    pairs: PairLists | null;
}

export interface IEngineTimingOptions {
    /** Simulated milliseconds so far. */
    timestamp: number;
    /** 0.5 is slow motion, and 0 a pause. */
    timeScale: number;
    lastDelta: number;
    /** Real milliseconds that the last update took. */
    lastElapsed: number;
    lastUpdatesPerFrame: number;
}

export interface UpdateFields {
    timestamp: number;
    delta: number;
}

type EngineEvents = Record<"beforeUpdate" | "beforeSolve" | "afterUpdate", UpdateFields> &
    Record<"collisionStart" | "collisionActive" | "collisionEnd", UpdateFields & { pairs: Pair[] }> & {
        jointBreak: UpdateFields & { joint: Joint };
    };

export interface Engine extends Emits<EngineEvents> {
    world: World;
    /** `x` and `y` times `scale`, in px/ms². */
    gravity: World["gravity"];
    timing: IEngineTimingOptions;
    enableSleeping: boolean;
    /** carom's measure of accuracy: solver steps in each 1/60 s. */
    substeps: number;
    /** It stiffens soft constraints, as in Matter. */
    constraintIterations: number;
    /** These two change nothing: see `substeps`. */
    positionIterations: number;
    velocityIterations: number;
    readonly pairs: Readonly<PairLists>;
    readonly detector: Detector;
    plugin: LooseObject;
}
