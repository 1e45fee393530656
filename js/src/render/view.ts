// The canvas's size, and which part of the world it shows.
import { Bounds, sizeOf } from "../geometry/bounds";
import { Vector } from "../geometry/vector";
import { Mouse } from "../input/mouse";
import type { Render } from "./render-types";

/** Anything with bounds or a position, or bounds themselves. */
export interface IRenderLookAtObject extends Partial<Bounds> {
    bounds?: Bounds;
    position?: Vector;
}

type Target = IRenderLookAtObject | Vector;

function cornersOf(target: Target): Vector[] {
    const { bounds, min, max, position } = target as IRenderLookAtObject;
    if (bounds) {
        return cornersOf(bounds);
    }
    return min && max ? [min, max] : [position ?? (target as Vector)];
}

/** World units to each CSS pixel. */
function viewScale({ bounds, options }: Render): Vector {
    const size = sizeOf(bounds);
    return { x: size.x / options.width, y: size.y / options.height };
}

export function alignMouse(render: Render): void {
    if (render.mouse as unknown) {
        Mouse.setScale(render.mouse, viewScale(render));
        Mouse.setOffset(render.mouse, render.bounds.min);
    }
}

export const view = {
    setPixelRatio({ options, canvas }: Render, pixelRatio: number | "auto"): void {
        options.pixelRatio = pixelRatio === "auto" ? window.devicePixelRatio : pixelRatio;
        canvas.setAttribute("data-pixel-ratio", String(options.pixelRatio));
        canvas.width = options.width * options.pixelRatio;
        canvas.height = options.height * options.pixelRatio;
        canvas.style.width = `${options.width}px`;
        canvas.style.height = `${options.height}px`;
    },

    setSize(render: Render, width: number, height: number): void {
        Object.assign(render.options, { width, height });
        Vector.add(render.bounds.min, { x: width, y: height }, render.bounds.max);
        if (render.options.pixelRatio === 1) {
            Object.assign(render.canvas, { width, height });
        } else {
            view.setPixelRatio(render, render.options.pixelRatio);
        }
    },

    /** Fits the view around the targets, without stretching. */
    lookAt(render: Render, targets: Target | readonly Target[], padding: Vector | null = null, center = true): void {
        const { canvas, bounds } = render;
        const margin = padding ?? Vector.create();
        const subject = Bounds.create([targets].flat().flatMap(cornersOf));
        const needed = Vector.add(sizeOf(subject), Vector.mult(margin, 2));
        const scale = Math.max(needed.x / canvas.width, needed.y / canvas.height);
        const size = { x: canvas.width * scale, y: canvas.height * scale };
        const spare = Vector.mult(Vector.sub(size, needed), center ? 0.5 : 0);
        Vector.sub(subject.min, Vector.add(margin, spare), bounds.min);
        Vector.add(bounds.min, size, bounds.max);
        render.options.hasBounds = true;
        alignMouse(render);
    },

    /** Makes the context draw in the world's coordinates. */
    startViewTransform(render: Render): void {
        const { context, options, bounds } = render;
        const scale = viewScale(render);
        context.setTransform(options.pixelRatio / scale.x, 0, 0, options.pixelRatio / scale.y, 0, 0);
        context.translate(-bounds.min.x, -bounds.min.y);
    },

    /** Makes it draw in CSS pixels again. */
    endViewTransform({ context, options }: Render): void {
        context.setTransform(options.pixelRatio, 0, 0, options.pixelRatio, 0, 0);
    },
};
