import { Common, merge } from "../core/common";
import { type Emits, Events } from "../core/events";
import { cancelFrame, requestFrame } from "../core/frames";
import type { LooseObject } from "../core/loose";
import { Engine } from "./engine";

type RunnerEvent = "beforeTick" | "tick" | "afterTick" | "beforeUpdate" | "afterUpdate";

/** Updates an engine in fixed steps, as many as real time calls for. */
export interface Runner extends Emits<Record<RunnerEvent, { timestamp: number; delta: undefined }>> {
    /** The step, in milliseconds. */
    delta: number;
    enabled: boolean;
    /** No more updates than this in one frame. By default, as many as fit in `maxFrameTime` of simulated time. */
    maxUpdates: number | null;
    /** No more real milliseconds than this in one frame. */
    maxFrameTime: number;
    /** Evens out the jitter in the lengths of frames. */
    frameDeltaSmoothing: boolean;
    /** Rounds the frame rate to a whole number. */
    frameDeltaSnapping: boolean;
    frameDeltaHistory: number[];
    frameDeltaHistorySize: number;
    /** It is null before the first frame, whatever its type says. */
    get frameDelta(): number;
    set frameDelta(delta: number | null);
    frameRequestId: number | null;
    /** Real time that has not been simulated yet. */
    timeBuffer: number;
    timeLastTick: number | null;
    lastUpdatesDeferred: number;
    /** Always 0, as in Matter 0.20. */
    fps: number;
}

export type IRunnerOptions = Partial<Runner> & LooseObject;

/** A longer frame is a pause, such as a hidden tab, and is not caught up on. */
const LONGEST_FRAME = 1000 / 15;

/** Half a step is kept in hand, so that jitter does not alternate between no update and two. */
const STEPS_IN_HAND = 1.5;

function frameLength(runner: Runner, time: number): number {
    const measured = time - (runner.timeLastTick ?? NaN);
    let length =
        measured > 0 && measured <= Math.max(LONGEST_FRAME, runner.maxFrameTime)
            ? measured
            : runner.frameDelta || Common._baseDelta;
    if (runner.frameDeltaSmoothing) {
        runner.frameDeltaHistory = [...runner.frameDeltaHistory, length].slice(-runner.frameDeltaHistorySize);
        const sorted = [...runner.frameDeltaHistory].sort((a, b) => a - b);
        const outliers = Math.floor(sorted.length / 10);
        const usual = sorted.slice(outliers, sorted.length - outliers);
        length = usual.reduce((sum, value) => sum + value, 0) / usual.length;
    }
    return runner.frameDeltaSnapping ? 1000 / Math.max(Math.round(1000 / length), 1) : length;
}

/** Takes `(runner, engine)`, or only an engine, for which it makes a runner. */
function run(engine: Engine): Runner;
function run(runner: Runner, engine: Engine): Runner;
function run(first: Runner | Engine, second?: Engine): Runner {
    const runner = second ? (first as Runner) : Runner.create();
    const engine = second ?? (first as Engine);
    const onFrame = (time: number): void => {
        runner.frameRequestId = requestFrame(onFrame);
        if (runner.enabled) {
            Runner.tick(runner, engine, time);
        }
    };
    runner.timeBuffer = Common._baseDelta;
    runner.frameRequestId = requestFrame(onFrame);
    return runner;
}

export const Runner = {
    create(options?: IRunnerOptions): Runner {
        const runner: IRunnerOptions = {
            delta: Common._baseDelta,
            enabled: true,
            maxUpdates: null,
            maxFrameTime: 1000 / 30,
            frameDeltaSmoothing: true,
            frameDeltaSnapping: true,
            frameDeltaHistory: [],
            frameDeltaHistorySize: 100,
            frameDelta: null as never,
            frameRequestId: null,
            timeBuffer: 0,
            timeLastTick: null,
            lastUpdatesDeferred: 0,
            fps: 0,
        };
        return merge(runner, options) as Runner;
    },

    run,
    start: run,

    stop(runner: Runner): void {
        cancelFrame(runner.frameRequestId);
    },

    /** One frame, for a program with its own loop. `time` is its timestamp in milliseconds; with none, it is as long as the last. */
    tick(runner: Runner, engine: Engine, time = NaN): void {
        const started = Common.now();
        const { delta } = runner;
        const inHand = delta * STEPS_IN_HAND;
        runner.frameDelta = frameLength(runner, time);
        runner.timeLastTick = time;
        runner.timeBuffer = runner.frameDelta + Common.clamp(runner.timeBuffer, 0, inHand);

        const event = { timestamp: engine.timing.timestamp };
        Events.trigger(runner, "beforeTick tick", event);
        const allowed = runner.maxUpdates || Math.ceil(runner.maxFrameTime / delta);
        let updates = 0;
        const hasTime = (): boolean =>
            updates === 0 || ((Common.now() - started) * (updates + 1)) / updates <= runner.maxFrameTime;
        while (delta > 0 && runner.timeBuffer >= inHand && updates < allowed && hasTime()) {
            Events.trigger(runner, "beforeUpdate", event);
            Engine.update(engine, delta);
            Events.trigger(runner, "afterUpdate", event);
            runner.timeBuffer -= delta;
            updates++;
        }
        runner.lastUpdatesDeferred = Math.max(Math.round((runner.timeBuffer - inHand) / delta), 0);
        engine.timing.lastUpdatesPerFrame = updates;
        Events.trigger(runner, "afterTick", event);
    },
};
