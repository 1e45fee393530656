import { simplify } from "../geometry/decompose";
import { Vector } from "../geometry/vector";
import { Vertices } from "../geometry/vertices";
import type { BodyState } from "../model/body-state";

/** What the engine collides: a circle about one point, a line between two, or a convex polygon. */
export interface Collider {
    points: readonly Vector[];
    radius: number;
}

/** In pixels. Anything thinner is a line or a dot. */
const FINEST_DETAIL = 0.1;

/** Programs set `circleRadius` just to change the drawing, so the outline has to be round as well. */
function circleRadius({ outline: { points }, body }: BodyState): number {
    if (!body.circleRadius || points.length < 10) {
        return 0;
    }
    const first = Vector.magnitude(points[0]);
    const isNear = (radius: number): boolean => Math.abs(radius - first) <= 0.002 * (1 + first);
    if (!points.every((point) => isNear(Vector.magnitude(point)))) {
        return 0;
    }
    return isNear(body.circleRadius) ? body.circleRadius : first;
}

function farthest(points: readonly Vector[], from: Vector): Vector {
    const distance = (point: Vector): number => Vector.magnitudeSquared(Vector.sub(point, from));
    return points.reduce((best, point) => (distance(point) > distance(best) ? point : best));
}

/** Matter can only treat an outline as convex, so a concave one is its hull. */
function localCollider(part: BodyState): Collider {
    const radius = circleRadius(part);
    if (radius > 0) {
        return { points: [Vector.create()], radius: Math.max(radius, FINEST_DETAIL) };
    }
    const { points } = part.outline;
    const start = farthest(points, points[0]);
    const end = farthest(points, start);
    const length = Vector.magnitude(Vector.sub(end, start));
    const hull = simplify(Vertices.hull(points), FINEST_DETAIL / 2, 0);
    if (Vertices.area(hull) > (length * FINEST_DETAIL) / 2) {
        return { points: hull, radius: 0 };
    }
    return length > 10 * FINEST_DETAIL
        ? { points: [start, end], radius: 0 }
        : { points: [start], radius: FINEST_DETAIL };
}

/** A part's collider, in a frame in which the part has the given pose. */
export function colliderOf(part: BodyState, pose: Vector & { angle: number }): Collider {
    const { points, radius } = localCollider(part);
    return { points: points.map((point) => Vector.add(pose, Vector.rotate(point, pose.angle))), radius };
}

export function writePoints(numbers: Float64Array, points: readonly Vector[]): void {
    points.forEach(({ x, y }, i) => {
        numbers[2 * i] = x;
        numbers[2 * i + 1] = y;
    });
}
