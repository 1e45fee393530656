export interface Vector {
    x: number;
    y: number;
}

function result(x: number, y: number, output: Vector | undefined): Vector {
    if (!output) {
        return { x, y };
    }
    output.x = x;
    output.y = y;
    return output;
}

export function squaredDistance(a: Vector, b: Vector): number {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

export const Vector = {
    create: (x?: number, y?: number): Vector => ({ x: x || 0, y: y || 0 }),
    clone: (vector: Vector): Vector => ({ x: vector.x, y: vector.y }),
    magnitude: (vector: Vector): number => Math.sqrt(vector.x * vector.x + vector.y * vector.y),
    magnitudeSquared: (vector: Vector): number => vector.x * vector.x + vector.y * vector.y,
    dot: (a: Vector, b: Vector): number => a.x * b.x + a.y * b.y,
    cross: (a: Vector, b: Vector): number => a.x * b.y - a.y * b.x,
    /** Twice the signed area of a triangle. */
    cross3: (a: Vector, b: Vector, c: Vector): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x),
    add: (a: Vector, b: Vector, output?: Vector): Vector => result(a.x + b.x, a.y + b.y, output),
    sub: (a: Vector, b: Vector, output?: Vector): Vector => result(a.x - b.x, a.y - b.y, output),
    mult: (vector: Vector, scalar: number): Vector => ({ x: vector.x * scalar, y: vector.y * scalar }),
    div: (vector: Vector, scalar: number): Vector => ({ x: vector.x / scalar, y: vector.y / scalar }),
    neg: (vector: Vector): Vector => ({ x: -vector.x, y: -vector.y }),
    perp: (vector: Vector, negate?: boolean): Vector =>
        negate ? { x: vector.y, y: -vector.x } : { x: -vector.y, y: vector.x },
    /** The direction from one point to another. */
    angle: (from: Vector, to: Vector): number => Math.atan2(to.y - from.y, to.x - from.x),

    normalise(vector: Vector): Vector {
        const length = Vector.magnitude(vector);
        return length === 0 ? { x: 0, y: 0 } : Vector.div(vector, length);
    },

    rotate(vector: Vector, angle: number, output?: Vector): Vector {
        const cos = Math.cos(angle);
        const sin = Math.sin(angle);
        return result(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos, output);
    },

    rotateAbout(vector: Vector, angle: number, point: Vector, output?: Vector): Vector {
        return Vector.add(point, Vector.rotate(Vector.sub(vector, point), angle), output);
    },
};
