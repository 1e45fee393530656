import { merge } from "../core/common";
import type { Body } from "../model/body";
import type { ICollisionFilter } from "../model/body-types";
import * as pair from "../model/pair";
import { solidsOf } from "../model/placement";
import type * as types from "../simulation/engine-types";
import { collides, isNear, marginOf } from "./polling";

export type Collision = pair.Collision;
export type Detector = types.Detector;

export const Collision = {
    create: pair.createCollision,
    collides: collides as (bodyA: Body, bodyB: Body, pairs?: unknown) => Collision | null,
};

export type SAT = object;

/** Like Matter's, its result is null when they do not collide, whatever its type says. */
export const SAT = {
    collides: collides as (bodyA: Body, bodyB: Body, previous?: Collision) => Collision,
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
        const sorted = [...detector.bodies].sort((a, b) => a.bounds.min.x - b.bounds.min.x);
        // Bodies that touch may have a gap between their bounds.
        const gap = 2 * sorted.reduce((widest, body) => Math.max(widest, marginOf(body)), 0);
        const found: Collision[] = [];
        sorted.forEach((body, i) => {
            for (let j = i + 1; j < sorted.length && sorted[j].bounds.min.x <= body.bounds.max.x + gap; j++) {
                if (isNear(body, sorted[j], gap)) {
                    found.push(...collisionsBetween(body, sorted[j]));
                }
            }
        });
        return (detector.collisions = found);
    },

    canCollide(a: ICollisionFilter, b: ICollisionFilter): boolean {
        if (a.group && a.group === b.group) {
            return a.group > 0;
        }
        return ((a.mask ?? -1) & (b.category ?? 1)) !== 0 && ((b.mask ?? -1) & (a.category ?? 1)) !== 0;
    },
};
