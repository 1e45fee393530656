import type { Emits } from "../core/events";
import type { Loose, LooseObject } from "../core/loose";
import type { Engine } from "../engine/engine";
import type { Bounds } from "../geometry/bounds";
import type { Mouse } from "../input/mouse";

export const DEFAULT_OPTIONS = {
    width: 800,
    height: 600,
    pixelRatio: 1,
    /** A CSS background, or the address of an image. */
    background: "#14151f",
    wireframeBackground: "#14151f",
    wireframeStrokeStyle: "#bbb",
    /** Show the part of the world in `render.bounds`. */
    hasBounds: false,
    enabled: true,
    wireframes: true,
    showSleeping: true,
    /** Both showStats and showPerformance. */
    showDebug: false,
    showStats: false,
    showPerformance: false,
    showBounds: false,
    showVelocity: false,
    showCollisions: false,
    showSeparations: false,
    showAxes: false,
    showPositions: false,
    showAngleIndicator: false,
    showIds: false,
    showVertexNumbers: false,
    showConvexHulls: false,
    showInternalEdges: false,
    showMousePosition: false,
    /** Changes nothing, as in Matter 0.20. */
    showBroadphase: false,
};

export type IRendererOptions = Partial<typeof DEFAULT_OPTIONS>;

/** Recent frames, newest first, for the performance overlay. Times are in milliseconds. */
export interface IRenderTiming {
    historySize: number;
    delta: number;
    lastTime: number;
    lastTimestamp: number;
    lastElapsed: number;
    deltaHistory: number[];
    elapsedHistory: number[];
    timestampElapsedHistory: number[];
    engineDeltaHistory: number[];
    engineElapsedHistory: number[];
    engineUpdatesHistory: number[];
}

export interface Render extends Emits<Record<"beforeRender" | "afterRender", { timestamp: number; delta: undefined }>> {
    engine: Engine;
    /** This and `mouse` are there only if they were given, whatever their types say. */
    get element(): HTMLElement;
    set element(element: HTMLElement | null);
    canvas: HTMLCanvasElement;
    context: CanvasRenderingContext2D;
    /** Kept in line with the view. */
    get mouse(): Mouse;
    set mouse(mouse: Mouse | null | undefined);
    bounds: Bounds;
    get options(): Required<IRendererOptions>;
    set options(options: IRendererOptions);
    /** The Render module, which tools call through. */
    controller: Loose;
    timing: IRenderTiming;
    textures: Partial<Record<string, HTMLImageElement>>;
    frameRequestId: number | null;
    currentBackground?: string;
}

export interface IRenderDefinition extends LooseObject {
    engine?: Engine;
    /** The canvas is appended to it. */
    element?: HTMLElement | null;
    canvas?: HTMLCanvasElement | null;
    mouse?: Mouse;
    bounds?: Bounds;
    options?: Omit<IRendererOptions, "pixelRatio"> & { pixelRatio?: number | "auto" } & LooseObject;
}
