import type { Body } from "../model/body";
import { Vector } from "./vector";

export interface Vertex extends Vector {
    index: number;
    body: Body;
    /** The edge that starts here lies inside a compound body, so wireframes leave it out. */
    isInternal: boolean;
}

/** An element of a closed outline, for an index up to one lap outside it. */
export function around<T>(ring: readonly T[], index: number): T {
    return ring[index < 0 ? index + ring.length : index < ring.length ? index : index - ring.length];
}

/** Of the edge between two vertices that run clockwise on screen. */
export function outwardNormal(from: Vector, to: Vector): Vector {
    const x = to.y - from.y;
    const y = from.x - to.x;
    const length = Math.sqrt(x * x + y * y) || 1;
    return { x: x / length, y: y / length };
}

export function momentAbout(centre: Vector, vertices: readonly Vector[], mass: number): number {
    let moment = 0;
    let total = 0;
    for (let i = 0; i < vertices.length; i++) {
        const next = around(vertices, i + 1);
        const x = vertices[i].x - centre.x;
        const y = vertices[i].y - centre.y;
        const nextX = next.x - centre.x;
        const nextY = next.y - centre.y;
        const weight = Math.abs(nextX * y - nextY * x);
        moment += weight * (nextX * nextX + nextY * nextY + (nextX * x + nextY * y) + (x * x + y * y));
        total += weight;
    }
    return (mass / 6) * (moment / total);
}

function halfHull<T extends Vector>(sorted: readonly T[]): T[] {
    const chain: T[] = [];
    for (const point of sorted) {
        while (chain.length > 1 && Vector.cross3(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) {
            chain.pop();
        }
        chain.push(point);
    }
    return chain.slice(0, -1);
}

/** Matter centres every arc as though its corner were square, and programs are drawn to fit that. */
function roundedCorner(before: Vector, corner: Vector, after: Vector, radius: number, steps: number): Vector[] {
    const entering = outwardNormal(before, corner);
    const leaving = outwardNormal(corner, after);
    const centre = Vector.sub(
        corner,
        Vector.mult(Vector.normalise(Vector.add(entering, leaving)), radius * Math.SQRT2),
    );
    const turn = Math.acos(Math.min(Vector.dot(entering, leaving), 1)) / steps;
    const spoke = Vector.mult(entering, radius);
    return Array.from({ length: Math.ceil(steps) }, (_, i) => Vector.add(centre, Vector.rotate(spoke, turn * i)));
}

/** A list of points. It is as loose as in @types/matter-js. */
export type Vertices = object;

export const Vertices = {
    create(points: readonly Vector[], body?: Body): Vertex[] {
        // In V8, `map` gives one kind of array until it is optimised and another after, and each loop would meet both.
        const vertices = new Array<Vertex>(points.length);
        points.forEach(({ x, y }, index) => (vertices[index] = { x, y, index, body: body as Body, isInternal: false }));
        return vertices;
    },

    /** Reads pairs of numbers, as in "0 0, 40 0, 40 40" or "L 0 0 L 40 0 L 40 40". */
    fromPath(path: string, body?: Body): Vertex[] {
        const numbers = (path.match(/-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi) ?? []).map(Number);
        const points = Array.from({ length: numbers.length >> 1 }, (_, i) => ({
            x: numbers[2 * i],
            y: numbers[2 * i + 1],
        }));
        return Vertices.create(points, body);
    },

    centre(vertices: readonly Vector[]): Vector {
        let x = 0;
        let y = 0;
        for (let i = 0; i < vertices.length; i++) {
            const vertex = vertices[i];
            const next = around(vertices, i + 1);
            const weight = vertex.x * next.y - vertex.y * next.x;
            x += (vertex.x + next.x) * weight;
            y += (vertex.y + next.y) * weight;
        }
        return Vector.div({ x, y }, 6 * Vertices.area(vertices, true));
    },

    mean(vertices: readonly Vector[]): Vector {
        let x = 0;
        let y = 0;
        for (const vertex of vertices) {
            x += vertex.x;
            y += vertex.y;
        }
        return { x: x / vertices.length, y: y / vertices.length };
    },

    area(vertices: readonly Vector[], signed?: boolean): number {
        let twice = 0;
        let previous = vertices[vertices.length - 1];
        for (const vertex of vertices) {
            twice += (previous.x - vertex.x) * (previous.y + vertex.y);
            previous = vertex;
        }
        return (signed ? twice : Math.abs(twice)) / 2;
    },

    /** The true moment about the origin. */
    inertia: (vertices: readonly Vector[], mass: number): number => momentAbout({ x: 0, y: 0 }, vertices, mass),

    translate<T extends Vector>(vertices: T[], vector: Vector, scalar = 1): T[] {
        const { x, y } = Vector.mult(vector, scalar);
        for (const vertex of vertices) {
            vertex.x += x;
            vertex.y += y;
        }
        return vertices;
    },

    rotate<T extends Vector>(vertices: T[], angle: number, point: Vector): T[] {
        if (angle !== 0) {
            const pivot = Vector.clone(point);
            vertices.forEach((vertex) => Vector.rotateAbout(vertex, angle, pivot, vertex));
        }
        return vertices;
    },

    scale<T extends Vector>(vertices: T[], scaleX: number, scaleY: number, point?: Vector): T[] {
        if (scaleX !== 1 || scaleY !== 1) {
            const { x, y } = point ?? Vertices.centre(vertices);
            for (const vertex of vertices) {
                vertex.x = x + (vertex.x - x) * scaleX;
                vertex.y = y + (vertex.y - y) * scaleY;
            }
        }
        return vertices;
    },

    /** For a convex outline that runs clockwise on screen. */
    contains(vertices: readonly Vector[], { x, y }: Vector): boolean {
        let from = vertices[vertices.length - 1];
        for (const to of vertices) {
            if (!((to.x - from.x) * (y - from.y) >= (to.y - from.y) * (x - from.x))) {
                return false;
            }
            from = to;
        }
        return true;
    },

    /** Rounds the corners. The last radius of a list serves for the rest; a quality of -1 follows the radius. */
    chamfer(
        vertices: readonly Vector[],
        radius?: number | readonly number[],
        quality = -1,
        qualityMin?: number,
        qualityMax?: number,
    ): Vector[] {
        const radii = typeof radius === "number" ? [radius] : (radius ?? [8]);
        return vertices.flatMap((vertex, i) => {
            const size = radii[Math.min(i, radii.length - 1)];
            if (size === 0) {
                return [vertex];
            }
            const wanted = quality === -1 ? 1.75 * size ** 0.32 : quality;
            const steps = Math.min(Math.max(wanted, qualityMin || 2), qualityMax || 14);
            const even = steps % 2 === 1 ? steps + 1 : steps;
            return roundedCorner(around(vertices, i - 1), vertex, around(vertices, i + 1), size, even);
        });
    },

    clockwiseSort<T extends Vector>(vertices: T[]): T[] {
        const middle = Vertices.mean(vertices);
        return vertices.sort((a, b) => Vector.angle(middle, a) - Vector.angle(middle, b));
    },

    /** Like Matter's, its result is null if the points enclose nothing, whatever its type says. */
    isConvex(vertices: readonly Vector[]): boolean {
        const turns = vertices.map((vertex, i) =>
            Vector.cross3(around(vertices, i - 1), vertex, around(vertices, i + 1)),
        );
        const left = turns.some((turn) => turn < 0);
        const right = turns.some((turn) => turn > 0);
        return (left || right ? left !== right : null) as boolean;
    },

    /** The convex hull, by Andrew's monotone chain. */
    hull<T extends Vector>(vertices: readonly T[]): T[] {
        const sorted = [...vertices].sort((a, b) => a.x - b.x || a.y - b.y);
        const lower = halfHull(sorted);
        return [...halfHull(sorted.reverse()), ...lower];
    },
};
