import { simplify } from "../geometry/decompose";
import { squaredDistance, Vector } from "../geometry/vector";
import { around, Vertices } from "../geometry/vertices";

/** What the engine collides: a circle about one point, a line between two, or a convex polygon. */
export interface Collider {
    points: readonly Vector[];
    radius: number;
}

/** In pixels. Anything thinner is a line or a dot. */
const FINEST_DETAIL = 0.1;

/** Programs set `circleRadius` just to change the drawing, so the outline has to be round as well. */
export function asCircle(points: readonly Vector[], circleRadius: number): Collider | null {
    if (!circleRadius || points.length < 10) {
        return null;
    }
    const centre = Vertices.mean(points);
    const reach = (point: Vector): number => Math.sqrt(squaredDistance(point, centre));
    const first = reach(points[0]);
    const isNear = (radius: number): boolean => Math.abs(radius - first) <= 0.002 * (1 + first);
    return points.every((point) => isNear(reach(point)))
        ? { points: [centre], radius: Math.max(isNear(circleRadius) ? circleRadius : first, FINEST_DETAIL) }
        : null;
}

function farthest(points: readonly Vector[], from: Vector): Vector {
    return points.reduce((best, point) => (squaredDistance(point, from) > squaredDistance(best, from) ? point : best));
}

/** Whether the outline goes round once, clockwise on screen, with each corner clearly inside the side before it. */
function isOwnHull(points: readonly Vector[]): boolean {
    let laps = 0;
    for (let i = 0; i < points.length; i++) {
        const before = around(points, i - 1);
        const corner = points[i];
        const after = around(points, i + 1);
        if (!(Vector.cross3(before, corner, after) > FINEST_DETAIL * Math.sqrt(squaredDistance(before, corner)))) {
            return false;
        }
        laps += before.y > corner.y && after.y >= corner.y ? 1 : 0;
    }
    return laps === 1;
}

/** Matter can only treat an outline as convex, so a concave one is its hull. */
export function asHull(points: readonly Vector[]): Collider {
    const start = farthest(points, points[0]);
    const end = farthest(points, start);
    const length = Math.sqrt(squaredDistance(end, start));
    const hull = isOwnHull(points) ? points : simplify(Vertices.hull(points), FINEST_DETAIL / 2, 0);
    if (Vertices.area(hull) > (length * FINEST_DETAIL) / 2) {
        return { points: hull, radius: 0 };
    }
    return length > 10 * FINEST_DETAIL
        ? { points: [start, end], radius: 0 }
        : { points: [start], radius: FINEST_DETAIL };
}
