import { finite } from "../core/errors";
import { Bounds } from "../geometry/bounds";
import { Vector } from "../geometry/vector";
import { Vertices } from "../geometry/vertices";
import { boundsOf, settled } from "../model/body-object";
import type { Body, ICollisionFilter } from "../model/body-types";
import type { Collider } from "../simulation/collider";
import { collide, Collision, Detector, solidsOf, worldCollider } from "./collision";
import { currentSimulation, type Engine } from "./engine";

export interface RayHit {
    body: Body;
    /** The body itself, unless it is a compound. */
    part: Body;
    point: Vector;
    /** Unit, out of the part. */
    normal: Vector;
    /** Of the way from the start to the end. */
    fraction: number;
}

export interface IRaycastOptions {
    /** Hit only what a body with this filter would collide with. */
    collisionFilter?: Partial<ICollisionFilter>;
    /** Hit sensors too. */
    sensors?: boolean;
}

/** The engine needs a ray to have some width, in pixels, to measure an overlap with it. */
const THINNEST_RAY = 0.01;

/** For each body, the first answer that one of its parts within the bounds gives. */
function search<T>(bodies: readonly Body[], bounds: Bounds, ask: (part: Body) => T | null): T[] {
    const isNear = (body: Body): boolean => Bounds.overlaps(boundsOf(body), bounds);
    return bodies.filter(isNear).flatMap((body) => {
        for (const part of solidsOf(body)) {
            const answer = part === body || isNear(part) ? ask(part) : null;
            if (answer) {
                return [answer];
            }
        }
        return [];
    });
}

function rayCollider(start: Vector, end: Vector, width: number): Collider {
    const along = Vector.sub(end, start);
    const side = Vector.mult(Vector.perp(Vector.normalise(along)), width / 2);
    if (Vector.magnitude(along) < 1) {
        return { points: [start], radius: Math.max(width / 2, 0.1) };
    }
    if (width < 1) {
        return { points: [start, end], radius: Math.max(width / 2, THINNEST_RAY) };
    }
    return {
        points: [Vector.sub(start, side), Vector.sub(end, side), Vector.add(end, side), Vector.add(start, side)],
        radius: 0,
    };
}

export const Query = {
    /** One collision for each of the bodies that overlaps `body`. */
    collides: (body: Body, bodies: readonly Body[]): Collision[] =>
        search(bodies, boundsOf(body), (part) => (part.parent === body.parent ? null : Collision.collides(part, body))),

    /** Which of the bodies a line crosses. For where it meets them, use Query.raycast. */
    ray(bodies: readonly Body[], start: Vector, end: Vector, width = 0): (Collision & { body: Body })[] {
        const ray = rayCollider(start, end, width);
        return search(bodies, Bounds.create(ray.points), (part) => {
            const collision = collide(part, part, worldCollider(part), ray);
            return collision && Object.assign(collision, { body: part });
        });
    },

    region: (bodies: readonly Body[], bounds: Bounds, outside = false): Body[] =>
        bodies.filter((body) => Bounds.overlaps(boundsOf(body), bounds) !== outside),

    point: (bodies: readonly Body[], point: Vector): Body[] =>
        search(bodies, { min: point, max: point }, (part) =>
            Vertices.contains(settled(part).outline.place().vertices, point) ? part.parent : null,
        ),

    /** Where a ray enters the bodies of an engine's world, nearest first. It misses a body that it starts inside. */
    raycast(engine: Engine, start: Vector, end: Vector, options: IRaycastOptions = {}): RayHit[] {
        const [fromX, fromY, toX, toY] = [start.x, start.y, end.x, end.y].map((value) =>
            finite(value, "Query.raycast: a coordinate"),
        );
        const { session, roster } = currentSimulation(engine);
        const count = session.wasm.castRay(session.address, fromX, fromY, toX, toY, options.sensors ?? false);
        const numbers = session.heap.numbers(6 * count);
        const hits: RayHit[] = [];
        for (let at = 0; at < numbers.length; at += 6) {
            const [shape, x, y, normalX, normalY, fraction] = numbers.subarray(at, at + 6);
            const part = roster.shapes[shape]?.part;
            if (part && (!options.collisionFilter || Detector.canCollide(options.collisionFilter, part.root.filter))) {
                hits.push({
                    body: part.root.body,
                    part: part.body,
                    point: { x, y },
                    normal: { x: normalX, y: normalY },
                    fraction,
                });
            }
        }
        return hits;
    },
};
