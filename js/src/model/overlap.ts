// How two convex outlines overlap, by separating axes, as Matter finds it.
import type { Body } from "./body";
import { type Collision, createCollision, setOverlap } from "./pair";
import { squaredDistance, type Vector } from "../geometry/vector";
import { Vertices } from "../geometry/vertices";

export interface Outline {
    readonly position: Vector;
    readonly vertices: readonly Vector[];
    readonly axes: readonly Vector[];
}

/** The last result of `measure`. The normal is from B towards A, and the depth is negative across a gap. */
const least = { depth: 0, x: 0, y: 0 };

function project(axes: readonly Vector[], a: readonly Vector[], b: readonly Vector[], widestGap: number): void {
    for (let i = 0; i < axes.length && least.depth > -widestGap; i++) {
        const { x, y } = axes[i];
        let lowA = Infinity;
        let highA = -Infinity;
        let lowB = Infinity;
        let highB = -Infinity;
        for (let j = 0; j < a.length; j++) {
            const along = a[j].x * x + a[j].y * y;
            lowA = along < lowA ? along : lowA;
            highA = along > highA ? along : highA;
        }
        for (let j = 0; j < b.length; j++) {
            const along = b[j].x * x + b[j].y * y;
            lowB = along < lowB ? along : lowB;
            highB = along > highB ? along : highB;
        }
        const depth = Math.min(highA - lowB, highB - lowA);
        if (depth < least.depth && (x !== 0 || y !== 0)) {
            const sign = highB - lowA < highA - lowB ? 1 : -1;
            least.depth = depth;
            least.x = sign * x;
            least.y = sign * y;
        }
    }
}

function measure(a: Outline, b: Outline, widestGap: number): boolean {
    least.depth = Infinity;
    project(b.axes, a.vertices, b.vertices, widestGap);
    project(a.axes, a.vertices, b.vertices, widestGap);
    return least.depth > -widestGap && least.depth < Infinity;
}

/** The corner that reaches farthest in a direction, leaving out one. */
function leadingCorner({ vertices }: Outline, x: number, y: number, other?: Vector): Vector {
    let leader = vertices[0];
    let most = -Infinity;
    for (const corner of vertices) {
        const reach = corner.x * x + corner.y * y;
        if (reach > most && corner !== other) {
            leader = corner;
            most = reach;
        }
    }
    return leader;
}

function addSupport(collision: Collision, { x, y }: Vector): void {
    const support = collision.supports[collision.supportCount++];
    support.x = x;
    support.y = y;
}

/** Takes those of the two leading corners that are inside the other outline, and returns the first. */
function addCornersInside(collision: Collision, outline: Outline, other: Outline, x: number, y: number): Vector {
    const first = leadingCorner(outline, x, y);
    if (collision.supportCount < 2 && Vertices.contains(other.vertices, first)) {
        addSupport(collision, first);
    }
    const second = collision.supportCount < 2 ? leadingCorner(outline, x, y, first) : first;
    if (second !== first && Vertices.contains(other.vertices, second)) {
        addSupport(collision, second);
    }
    return first;
}

/** The points are corners that lie inside the other outline, or else the nearest corner of the smaller one. */
function describe(collision: Collision, a: Outline, b: Outline): Collision {
    const { x, y, depth } = least;
    setOverlap(collision, x, y, Math.max(depth, 0));
    collision.supportCount = 0;
    const ofB = addCornersInside(collision, b, a, x, y);
    const ofA = addCornersInside(collision, a, b, -x, -y);
    if (collision.supportCount === 0) {
        addSupport(collision, squaredDistance(ofA, a.position) < squaredDistance(ofB, b.position) ? ofA : ofB);
    }
    return collision;
}

/** Null if they do not overlap, or come within `widestGap` pixels. B's outline need not be its own. */
export function overlap(bodyA: Body, bodyB: Body, widestGap = 0, outlineB: Outline = bodyB): Collision | null {
    return measure(bodyA, outlineB, widestGap) ? describe(createCollision(bodyA, bodyB), bodyA, outlineB) : null;
}

/** Leaves the collision as it is if its bodies are more than `widestGap` pixels apart. */
export function refreshOverlap(collision: Collision, widestGap: number): void {
    if (measure(collision.bodyA, collision.bodyB, widestGap)) {
        describe(collision, collision.bodyA, collision.bodyB);
    }
}
