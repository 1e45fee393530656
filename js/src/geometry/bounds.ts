import { Vector } from "./vector";
import type { Vertices } from "./vertices";

export interface Bounds {
    min: Vector;
    max: Vector;
}

export const Bounds = {
    create(vertices?: Vertices): Bounds {
        const bounds = { min: { x: 0, y: 0 }, max: { x: 0, y: 0 } };
        if (vertices) {
            Bounds.update(bounds, vertices);
        }
        return bounds;
    },

    /** Fits the bounds to the vertices, and stretches them by a velocity. */
    update(bounds: Bounds, vertices: Vertices, velocity?: Vector): void {
        let left = Infinity;
        let top = Infinity;
        let right = -Infinity;
        let bottom = -Infinity;
        for (const { x, y } of vertices as Vector[]) {
            left = x < left ? x : left;
            right = x > right ? x : right;
            top = y < top ? y : top;
            bottom = y > bottom ? y : bottom;
        }
        bounds.min.x = left + Math.min(velocity?.x ?? 0, 0);
        bounds.min.y = top + Math.min(velocity?.y ?? 0, 0);
        bounds.max.x = right + Math.max(velocity?.x ?? 0, 0);
        bounds.max.y = bottom + Math.max(velocity?.y ?? 0, 0);
    },

    contains: ({ min, max }: Bounds, { x, y }: Vector): boolean => x >= min.x && x <= max.x && y >= min.y && y <= max.y,

    overlaps: (a: Bounds, b: Bounds): boolean =>
        a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y,

    translate(bounds: Bounds, vector: Vector): void {
        Vector.add(bounds.min, vector, bounds.min);
        Vector.add(bounds.max, vector, bounds.max);
    },

    /** Moves the bounds so that their top left corner is at a position. */
    shift(bounds: Bounds, position: Vector): void {
        Vector.add(position, sizeOf(bounds), bounds.max);
        Object.assign(bounds.min, Vector.clone(position));
    },
};

export function sizeOf(bounds: Bounds): Vector {
    return Vector.sub(bounds.max, bounds.min);
}
