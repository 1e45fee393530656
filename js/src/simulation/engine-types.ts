import type { Emits } from "../core/events";
import type { LooseObject } from "../core/loose";
import type { Body } from "../model/body";
import type { World } from "../model/composite";
import type { Joint } from "../model/joint";
import type { Collision, Pair, PairLists } from "../model/pair";
import type { Render } from "../render/render-types";

export interface Detector {
    bodies: Body[];
    collisions: Collision[];
    pairs: PairLists | null;
}

/** What is left of the broad phase that Matter had up to 0.17. Tools still read it. */
export interface Grid {
    bucketWidth: number;
    bucketHeight: number;
}

export interface IEngineTimingOptions {
    /** Simulated milliseconds so far. */
    timestamp: number;
    /** 0.5 is slow motion, and 0 a pause. */
    timeScale: number;
    lastDelta: number;
    /** Real milliseconds that the last update took. */
    lastElapsed: number;
    lastUpdatesPerFrame?: number;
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
    get timing(): Required<IEngineTimingOptions>;
    set timing(timing: IEngineTimingOptions);
    enableSleeping: boolean;
    /** Whose friction, rebounds and forces: Matter's, which games are tuned to, or Coulomb's and Newton's. */
    laws: "matter" | "physical";
    /** carom's measure of accuracy: solver steps in each 1/60 s. */
    substeps: number;
    /** As in Matter, more make soft constraints stiffer, and friction stronger. */
    constraintIterations: number;
    velocityIterations: number;
    /** It changes nothing: see `substeps`. */
    positionIterations: number;
    pairs: PairLists;
    detector: Detector;
    plugin: LooseObject;
    /** These change nothing. The last two are there only if the program sets them. */
    grid: Grid;
    broadphase: Grid;
    enabled: boolean;
    render: Render;
}
