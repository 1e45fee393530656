// How two convex outlines overlap, by separating axes, as Matter finds it.
import type { Body } from "./body";
import { type Collision, createCollision, setOverlap } from "./pair";
import type { Vector } from "../geometry/vector";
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

/** The two corners that reach farthest in a direction. */
function leadingCorners({ vertices }: Outline, x: number, y: number): Vector[] {
    let first = vertices[0];
    let second: Vector | undefined;
    const reach = (corner: Vector): number => corner.x * x + corner.y * y;
    for (let i = 1; i < vertices.length; i++) {
        if (reach(vertices[i]) > reach(first)) {
            [first, second] = [vertices[i], first];
        } else if (!second || reach(vertices[i]) > reach(second)) {
            second = vertices[i];
        }
    }
    return second ? [first, second] : [first];
}

/** The points are corners that lie inside the other outline, or else the nearest corner of the smaller one. */
function describe(collision: Collision, a: Outline, b: Outline): Collision {
    const { x, y, depth } = least;
    setOverlap(collision, x, y, Math.max(depth, 0));
    const ofB = leadingCorners(b, x, y);
    const ofA = leadingCorners(a, -x, -y);
    const inside = [
        ...ofB.filter((corner) => Vertices.contains(a.vertices, corner)),
        ...ofA.filter((corner) => Vertices.contains(b.vertices, corner)),
    ];
    const reach = ([corner]: Vector[], { position }: Outline): number =>
        Math.hypot(corner.x - position.x, corner.y - position.y);
    const points = inside.length > 0 ? inside : [(reach(ofA, a) < reach(ofB, b) ? ofA : ofB)[0]];
    collision.supportCount = Math.min(points.length, 2);
    for (let i = 0; i < collision.supportCount; i++) {
        collision.supports[i].x = points[i].x;
        collision.supports[i].y = points[i].y;
    }
    return collision;
}

/** Null if they do not overlap, or come within `widestGap` pixels. B's outline need not be its own. */
export function overlap(bodyA: Body, bodyB: Body, widestGap = 0, outlineB: Outline = bodyB): Collision | null {
    return measure(bodyA, outlineB, widestGap) ? describe(createCollision(bodyA, bodyB), bodyA, outlineB) : null;
}

/** For two bodies that are known to touch. */
export function refreshOverlap(collision: Collision): void {
    if (measure(collision.bodyA, collision.bodyB, Infinity)) {
        describe(collision, collision.bodyA, collision.bodyB);
    }
}
