import { Common, merge } from "../core/common";
import { Events } from "../core/events";
import { cancelFrame, requestFrame } from "../core/frames";
import { Bounds } from "../geometry/bounds";
import type { Body } from "../model/body";
import { Composite } from "../model/composite";
import { drawOverlays } from "./draw-overlays";
import { drawPanels, recordFrame } from "./draw-panels";
import { drawWorld } from "./draw-world";
import { strokeAll } from "./pen";
import * as types from "./render-types";
import { alignMouse, view } from "./view";

export type Render = types.Render;

interface Inspector {
    render: Render;
    selected: { data: { bounds?: Bounds } }[];
    selectStart: object | null;
    selectBounds: Bounds;
}

function createCanvas(): HTMLCanvasElement {
    if (typeof document === "undefined") {
        throw new Error("carom: Render.create needs a document, or a `canvas` to draw on");
    }
    return Object.assign(document.createElement("canvas"), { oncontextmenu: () => false, onselectstart: () => false });
}

function createTiming(): types.IRenderTiming {
    return {
        historySize: 60,
        delta: 0,
        lastTime: 0,
        lastTimestamp: 0,
        lastElapsed: 0,
        deltaHistory: [],
        elapsedHistory: [],
        timestampElapsedHistory: [],
        engineDeltaHistory: [],
        engineElapsedHistory: [],
        engineUpdatesHistory: [],
    };
}

function clear(render: Render): void {
    const { canvas, context, options } = render;
    const background = options.wireframes ? options.wireframeBackground : options.background;
    if (background !== render.currentBackground) {
        render.currentBackground = background;
        canvas.style.background = /\.(jpe?g|gif|png|webp|svg)$/i.test(background) ? `url(${background})` : background;
        canvas.style.backgroundSize = "contain";
    }
    context.save();
    context.setTransform(1, 0, 0, 1, 0, 0);
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.restore();
}

function drawBodies(render: Render, bodies: readonly Body[]): void {
    const { context, options, engine } = render;
    const outlinesOnly = options.wireframes && !(engine.enableSleeping && options.showSleeping);
    const layers = [
        [outlinesOnly && options.showConvexHulls, Render.bodyConvexHulls],
        [true, outlinesOnly ? Render.bodyWireframes : Render.bodies],
        [options.showBounds, Render.bodyBounds],
        [options.showAxes || options.showAngleIndicator, Render.bodyAxes],
        [options.showPositions, Render.bodyPositions],
        [options.showVelocity, Render.bodyVelocity],
        [options.showIds, Render.bodyIds],
        [options.showVertexNumbers, Render.vertexNumbers],
    ] as const;
    for (const [wanted, draw] of layers) {
        if (wanted) {
            draw(render, bodies, context);
        }
    }
}

export const Render = {
    create(definition: types.IRenderDefinition): Render {
        const { engine, mouse, ...settings } = definition;
        const canvas = definition.canvas ?? createCanvas();
        const options = { ...types.DEFAULT_OPTIONS, hasBounds: Boolean(definition.bounds) };
        const copied = merge(
            { element: null, frameRequestId: null, options, timing: createTiming(), textures: {} },
            settings,
        );
        canvas.width = options.width || canvas.width;
        canvas.height = options.height || canvas.height;
        const bounds = merge(
            Bounds.create([
                { x: 0, y: 0 },
                { x: canvas.width, y: canvas.height },
            ]),
            definition.bounds,
        );
        const render = Object.assign(copied, {
            controller: Render,
            engine,
            mouse,
            canvas,
            bounds,
            context: canvas.getContext("2d"),
        }) as unknown as Render;
        if (options.pixelRatio !== 1) {
            Render.setPixelRatio(render, options.pixelRatio);
        }
        if (Common.isElement(definition.element)) {
            definition.element.appendChild(canvas);
        }
        return render;
    },

    /** Draws now, and then in every frame. */
    run(render: Render): void {
        const { context } = render;
        const onFrame = (time: number): void => {
            render.frameRequestId = requestFrame(onFrame);
            recordFrame(render, time);
            Render.world(render);
            Render.endViewTransform(render);
            if (render.options.showStats || render.options.showDebug) {
                Render.stats(render, context);
            }
            if (render.options.showPerformance || render.options.showDebug) {
                Render.performance(render, context);
            }
            context.setTransform(1, 0, 0, 1, 0, 0);
        };
        onFrame(0);
    },

    stop(render: Render): void {
        cancelFrame(render.frameRequestId);
    },

    /** Draws one frame. */
    world(render: Render): void {
        const started = Common.now();
        const { engine, context, options } = render;
        const event = { timestamp: engine.timing.timestamp };
        Events.trigger(render, "beforeRender", event);
        clear(render);

        const bodies = Composite.allBodies(engine.world);
        if (options.hasBounds) {
            Render.startViewTransform(render);
            alignMouse(render);
        } else if (options.pixelRatio !== 1) {
            Render.endViewTransform(render);
        }
        drawBodies(
            render,
            options.hasBounds ? bodies.filter((body) => Bounds.overlaps(body.bounds, render.bounds)) : bodies,
        );
        if (options.showSeparations) {
            Render.separations(render, engine.pairs.list, context);
        }
        if (options.showCollisions) {
            Render.collisions(render, engine.pairs.list, context);
        }
        if (options.showMousePosition && (render.mouse as unknown)) {
            Render.mousePosition(render, render.mouse, context);
        }
        Render.constraints(Composite.allConstraints(engine.world), context);
        Render.joints(Composite.allJoints(engine.world), context);
        if (options.hasBounds) {
            Render.endViewTransform(render);
        }

        Events.trigger(render, "afterRender", event);
        render.timing.lastElapsed = Common.now() - started;
    },

    /** For MatterTools: frames the bodies that its inspector has selected, and the area that is being selected. */
    inspector({ render, selected, selectStart, selectBounds }: Inspector, context: CanvasRenderingContext2D): void {
        const areas = [...selected.map(({ data }) => data.bounds), selectStart && selectBounds];
        if (render.options.hasBounds) {
            Render.startViewTransform(render);
        }
        strokeAll(context, areas, "rgba(255,165,0,0.9)", 1, (area) => {
            if (area) {
                context.rect(area.min.x - 3, area.min.y - 3, area.max.x - area.min.x + 6, area.max.y - area.min.y + 6);
            }
        });
        Render.endViewTransform(render);
    },

    ...view,
    ...drawWorld,
    ...drawOverlays,
    ...drawPanels,
};
