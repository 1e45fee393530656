import { merge } from "../core/common";
import { Bounds } from "../geometry/bounds";
import { Vector } from "../geometry/vector";
import { Vertices } from "../geometry/vertices";
import { boundsOf, settled } from "../model/body-object";
import type { Body, ICollisionFilter } from "../model/body-types";
import * as pair from "../model/pair";
import { type Collider, colliderOf } from "../simulation/collider";
import type * as types from "../simulation/engine-types";
import { type Overlap, overlap } from "../simulation/overlap";

export type Collision = pair.Collision;
export type Detector = types.Detector;

export function worldCollider(body: Body): Collider {
    const state = settled(body);
    return colliderOf(state, { x: state.x, y: state.y, angle: state.angle });
}

/** The parts of a body that collide. */
export function solidsOf(body: Body): Body[] {
    return body.parts.length > 1 ? body.parts.slice(1) : [body];
}

/** Corners that lie inside the other polygon, as Matter has them, or else the engine's deepest point. */
function supportsOf(a: Collider, b: Collider, found: Overlap): Vector[] {
    const inside = (corners: Collider, area: Collider): Vector[] =>
        corners.points.length > 2 && area.points.length > 2
            ? corners.points.filter((point) => Vertices.contains(area.points, point))
            : [];
    const corners = [...inside(b, a), ...inside(a, b)];
    return corners.length > 0 ? corners.slice(0, 2) : [found.point];
}

export function collide(bodyA: Body, bodyB: Body, a: Collider, b: Collider): Collision | null {
    const found = overlap(a, b);
    if (!found) {
        return null;
    }
    const collision = pair.createCollision(bodyA, bodyB);
    pair.setOverlap(collision, -found.normal.x, -found.normal.y, found.depth);
    for (const point of supportsOf(a, b, found)) {
        Object.assign(collision.supports[collision.supportCount++], Vector.clone(point));
    }
    return collision;
}

export const Collision = {
    create: pair.createCollision,

    /** How two bodies or parts overlap, whatever their filters say, or null. A compound counts as its hull. */
    collides(bodyA: Body, bodyB: Body): Collision | null {
        const [a, b] = bodyA.id < bodyB.id ? [bodyA, bodyB] : [bodyB, bodyA];
        return Bounds.overlaps(boundsOf(a), boundsOf(b)) ? collide(a, b, worldCollider(a), worldCollider(b)) : null;
    },
};

export const SAT = {
    collides: (bodyA: Body, bodyB: Body): Collision | null => Collision.collides(bodyA, bodyB),
};

function collisionsBetween(a: Body, b: Body): Collision[] {
    const isIdle = (body: Body): boolean => body.isStatic || body.isSleeping;
    if ((isIdle(a) && isIdle(b)) || !Detector.canCollide(a.collisionFilter, b.collisionFilter)) {
        return [];
    }
    return solidsOf(a).flatMap((partA) => solidsOf(b).flatMap((partB) => Collision.collides(partA, partB) ?? []));
}

export const Detector = {
    create: (options?: Partial<Detector>): Detector =>
        merge<Detector>({ bodies: [], collisions: [], pairs: null }, options),

    setBodies(detector: Detector, bodies: readonly Body[]): void {
        detector.bodies = [...bodies];
    },

    clear(detector: Detector): void {
        detector.bodies = [];
        detector.collisions = [];
    },

    /** Every overlap among the detector's bodies that their filters allow. */
    collisions(detector: Detector): Collision[] {
        const sorted = detector.bodies
            .map((body) => ({ body, bounds: boundsOf(body) }))
            .sort((a, b) => a.bounds.min.x - b.bounds.min.x);
        const found: Collision[] = [];
        sorted.forEach(({ body, bounds }, i) => {
            for (let j = i + 1; j < sorted.length && sorted[j].bounds.min.x <= bounds.max.x; j++) {
                if (Bounds.overlaps(bounds, sorted[j].bounds)) {
                    found.push(...collisionsBetween(body, sorted[j].body));
                }
            }
        });
        return (detector.collisions = found);
    },

    canCollide(a: Partial<ICollisionFilter>, b: Partial<ICollisionFilter>): boolean {
        if (a.group && a.group === b.group) {
            return a.group > 0;
        }
        return ((a.mask ?? -1) & (b.category ?? 1)) !== 0 && ((b.mask ?? -1) & (a.category ?? 1)) !== 0;
    },
};
