// Splits an outline into convex pieces: ear clipping, then Hertel and Mehlhorn's merging of neighbours.
import { Vector } from "./vector";
import { around, Vertices } from "./vertices";

/** Drops points that repeat, or at which the outline turns by less than an angle. */
export function simplify(points: readonly Vector[], minimumGap: number, minimumTurn: number): Vector[] {
    const ring = [...points];
    for (let i = ring.length - 1; i >= 0 && ring.length > 3; i--) {
        if (Vector.magnitude(Vector.sub(ring[i], around(ring, i - 1))) <= minimumGap) {
            ring.splice(i, 1);
        }
    }
    for (let i = ring.length - 1; i >= 0 && ring.length > 3; i--) {
        const entering = Vector.normalise(Vector.sub(ring[i], around(ring, i - 1)));
        const leaving = Vector.normalise(Vector.sub(around(ring, i + 1), ring[i]));
        if (Math.abs(Vector.cross(entering, leaving)) <= minimumTurn && Vector.dot(entering, leaving) > 0) {
            ring.splice(i, 1);
        }
    }
    return ring;
}

function turnAt(ring: readonly Vector[], i: number): number {
    return Vector.cross3(around(ring, i - 1), ring[i], around(ring, i + 1));
}

function isEar(ring: readonly Vector[], i: number): boolean {
    const ear = [around(ring, i - 1), ring[i], around(ring, i + 1)];
    const isCorner = (point: Vector): boolean => ear.some(({ x, y }) => x === point.x && y === point.y);
    return (
        turnAt(ring, i) >= 0 &&
        !ring.some((point, j) => turnAt(ring, j) <= 0 && Vertices.contains(ear, point) && !isCorner(point))
    );
}

/** Short cuts first, which keeps the triangles plump. Only an outline that crosses itself can run out of ears. */
function nextCorner(ring: readonly Vector[]): number {
    const cut = (i: number): number => Vector.magnitudeSquared(Vector.sub(around(ring, i - 1), around(ring, i + 1)));
    const corners = ring.map((_, i) => ({ i, length: cut(i) })).sort((a, b) => a.length - b.length);
    return (corners.find(({ i }) => isEar(ring, i)) ?? corners[0]).i;
}

function triangulate(outline: readonly Vector[]): Vector[][] {
    const ring = [...outline];
    const triangles: Vector[][] = [];
    while (ring.length >= 3) {
        const i = nextCorner(ring);
        if (turnAt(ring, i) > 0) {
            triangles.push([around(ring, i - 1), ring[i], around(ring, i + 1)]);
        }
        ring.splice(i, 1);
    }
    return triangles;
}

/** The union of two pieces, if they share an edge and it is convex. */
function merge(a: readonly Vector[], b: readonly Vector[]): Vector[] | undefined {
    for (let i = 0; i < a.length; i++) {
        const j = b.indexOf(a[i]);
        if (j >= 0 && around(b, j - 1) === around(a, i + 1)) {
            const rest = [...b.slice(j + 1), ...b.slice(0, j)].slice(0, -1);
            const union = [...a.slice(0, i + 1), ...rest, ...a.slice(i + 1)];
            return union.every((_, k) => turnAt(union, k) >= 0) ? union : undefined;
        }
    }
    return undefined;
}

/** The outline may run either way. The pieces run clockwise on screen. */
export function decompose(outline: readonly Vector[]): Vector[][] {
    const clockwise = Vertices.area(outline, true) < 0 ? [...outline].reverse() : outline;
    const pieces: Vector[][] = [];
    for (let piece of triangulate(clockwise)) {
        for (let i = pieces.length - 1; i >= 0; i--) {
            const union = merge(piece, pieces[i]);
            if (union) {
                piece = union;
                pieces.splice(i, 1);
            }
        }
        pieces.push(piece);
    }
    return pieces;
}
