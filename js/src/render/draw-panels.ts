// The counts and the timing graphs in the top left corner.
import { Common } from "../core/common";
import { Composite } from "../model/composite";
import { type Context, label, strokeAll } from "./pen";
import type { Render } from "./render-types";

const PANEL_STYLE = "#0e0f19";

function mean(values: readonly number[]): number {
    return values.reduce((sum, value) => sum + value, 0) / values.length || 0;
}

export function recordFrame({ timing, engine }: Render, time: number): void {
    const note = (history: number[], value: number): void => {
        history.length = Math.min(history.unshift(value), timing.historySize);
    };
    timing.delta = timing.lastTime > 0 ? time - timing.lastTime : Common._baseDelta;
    note(timing.deltaHistory, timing.delta);
    note(timing.elapsedHistory, timing.lastElapsed);
    note(timing.timestampElapsedHistory, engine.timing.timestamp - timing.lastTimestamp);
    note(timing.engineDeltaHistory, engine.timing.lastDelta);
    note(timing.engineElapsedHistory, engine.timing.lastElapsed);
    note(timing.engineUpdatesHistory, engine.timing.lastUpdatesPerFrame);
    timing.lastTime = time;
    timing.lastTimestamp = engine.timing.timestamp;
}

export const drawPanels = {
    /** A figure, a lamp that goes from red at a health of 0 to green at 1, and a graph of `count` deviations. */
    status(
        context: Context,
        x: number,
        y: number,
        width: number,
        height: number,
        count: number,
        text: string,
        health: number,
        deviation: (age: number) => number,
    ): void {
        label(context, text, { x: x + width, y: y - 1 }, "#eee", "right");
        context.fillStyle = `hsl(${120 * Common.clamp(health || 0, 0, 1)},100%,60%)`;
        context.fillRect(x, y - 7, 4, 4);
        strokeAll(context, [...Array(Math.min(count, width)).keys()], "#888", 1, (age) => {
            context.lineTo(x + age, y + 7 - height * Common.clamp(deviation(age) || 0, -1.5, 1.5));
        });
    },

    stats({ engine }: Render, context: Context): void {
        const bodies = Composite.allBodies(engine.world);
        const counts = Object.entries({
            Part: bodies.reduce((sum, body) => sum + body.parts.length, 0),
            Body: bodies.length,
            Cons: Composite.allConstraints(engine.world).length + Composite.allJoints(engine.world).length,
            Comp: Composite.allComposites(engine.world).length,
            Pair: engine.pairs.list.length,
        });
        context.fillStyle = PANEL_STYLE;
        context.fillRect(0, 0, 300, 44);
        counts.forEach(([name, count], i) => {
            label(context, name, { x: 55 * (i + 1), y: 18 }, "#aaa", "right");
            label(context, String(count), { x: 55 * (i + 1), y: 36 }, "#eee", "right");
        });
    },

    performance({ timing }: Render, context: Context): void {
        const frame = mean(timing.deltaHistory);
        const step = mean(timing.engineDeltaHistory);
        const updates = mean(timing.engineUpdatesHistory);
        const updating = mean(timing.engineElapsedHistory);
        const drawing = mean(timing.elapsedHistory);
        const pace = mean(timing.timestampElapsedHistory) / frame || 0;
        const gauges: [string, number, number[]][] = [
            [`${Math.round(1000 / frame)} fps`, 1000 / 30 / frame, timing.deltaHistory],
            [`${step.toFixed(2)} dt`, Common._baseDelta / step, timing.engineDeltaHistory],
            [`${Math.round(updates)} upf`, (updates * step) / frame, timing.engineUpdatesHistory],
            [`${updating.toFixed(2)} ut`, 1 - (updates * updating) / 30, timing.engineElapsedHistory],
            [`${drawing.toFixed(2)} rt`, 1 - drawing / 30, timing.elapsedHistory],
            [`${pace.toFixed(2)} x`, pace, timing.timestampElapsedHistory],
        ];
        context.fillStyle = PANEL_STYLE;
        context.fillRect(0, 50, 442, 34);
        gauges.forEach(([text, health, history], i) => {
            const usual = mean(history);
            drawPanels.status(
                context,
                10 + 72 * i,
                69,
                60,
                4,
                history.length,
                text,
                health,
                (age) => history[age] / usual - 1,
            );
        });
    },
};
