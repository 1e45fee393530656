import { Vector } from "./vector";
import { around, outwardNormal } from "./vertices";

export type Axes = object;

export const Axes = {
    /** One edge normal for each direction, counting opposite ones as the same. */
    fromVertices(vertices: readonly Vector[]): Vector[] {
        const bySlope = new Map<number, Vector>();
        vertices.forEach((vertex, i) => {
            const normal = outwardNormal(vertex, around(vertices, i + 1));
            bySlope.set(normal.y === 0 ? Infinity : Math.round((1000 * normal.x) / normal.y), normal);
        });
        return [...bySlope.values()];
    },

    rotate(axes: Vector[], angle: number): void {
        axes.forEach((axis) => Vector.rotate(axis, angle, axis));
    },
};
