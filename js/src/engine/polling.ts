// Asking whether bodies collide. Matter leaves touching bodies overlapping, and the engine leaves a gap, so two that
// have a pair also count while they are near.
import type { Body } from "../model/body";
import { overlap } from "../model/overlap";
import type { Collision } from "../model/pair";
import { markOf, settle, solidsOf, wholeOf } from "../model/placement";

/** In pixels: how far a body that touched in the last update may be, by its speed and by the flats of its circle. */
function slack(part: Body): number {
    const parent = wholeOf(part);
    const { min, max } = parent.bounds;
    const turning = parent.angularSpeed * (max.x - min.x + (max.y - min.y));
    return 0.5 + 0.05 * (part.circleRadius || 0) + 2 * parent.speed + turning;
}

/** In pixels, besides that: a body can be knocked away and stopped again within one update. */
const RECOIL = 10;

/** A body that was stopped late in an update can be this deep. It is found in the next, along with its impact. */
const GRAZE = 0.1;

/** How far outside its bounds a body can be found to collide. */
export function marginOf(body: Body): number {
    return slack(body) + RECOIL;
}

function isWhereEngineLeftIt(part: Body): boolean {
    const parent = wholeOf(part);
    const { knownX, knownY, knownAngle } = markOf(parent);
    return parent.position.x === knownX && parent.position.y === knownY && parent.angle === knownAngle;
}

function hasPair(a: Body, b: Body): boolean {
    const first = markOf(a);
    const second = markOf(b);
    return first.touching.includes(second.serial) || second.touching.includes(first.serial);
}

export function isNear({ bounds: a }: Body, { bounds: b }: Body, gap: number): boolean {
    return a.min.x - gap <= b.max.x && b.min.x - gap <= a.max.x && a.min.y - gap <= b.max.y && b.min.y - gap <= a.max.y;
}

/** How two bodies or parts overlap, whatever their filters say, or null. A compound counts as its hull. */
export function collides(bodyA: Body, bodyB: Body): Collision | null {
    const gap = slack(settle(bodyA)) + slack(settle(bodyB));
    if (!isNear(bodyA, bodyB, gap + RECOIL)) {
        return null;
    }
    const [a, b] = bodyA.id < bodyB.id ? [bodyA, bodyB] : [bodyB, bodyA];
    const paired = solidsOf(a).some((partA) => solidsOf(b).some((partB) => hasPair(partA, partB)));
    const unmoved = isWhereEngineLeftIt(a) && isWhereEngineLeftIt(b);
    if (!paired) {
        return isNear(a, b, gap) ? overlap(a, b, unmoved ? -GRAZE : 0) : null;
    }
    return overlap(a, b, unmoved ? gap + RECOIL : gap);
}

/** One collision for each of the bodies that overlaps `body`. */
export function collidesAny(body: Body, bodies: readonly Body[]): Collision[] {
    const found: Collision[] = [];
    const own = marginOf(settle(body));
    for (const other of bodies) {
        if (isNear(body, other, own + slack(other))) {
            solidsOf(other).some((part) => {
                const collision = collides(part, body);
                return collision && found.push(collision);
            });
        }
    }
    return found;
}
