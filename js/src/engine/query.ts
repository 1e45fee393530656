import { Common } from "../core/common";
import { finite } from "../core/errors";
import { Bounds } from "../geometry/bounds";
import { squaredDistance, Vector } from "../geometry/vector";
import { around, outwardNormal, Vertices } from "../geometry/vertices";
import type { Body } from "../model/body";
import type { ICollisionFilter } from "../model/body-types";
import { Composite } from "../model/composite";
import { type Outline, overlap } from "../model/overlap";
import type { Collision } from "../model/pair";
import { solidsOf } from "../model/placement";
import { asCircle } from "../simulation/collider";
import type { Engine } from "../simulation/engine-types";
import { Detector } from "./collision";
import { collidesAny } from "./polling";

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
    collisionFilter?: ICollisionFilter;
    /** Hit sensors too. */
    sensors?: boolean;
}

type RayCollision = Collision & { body: Body };

type Entry = Pick<RayHit, "normal" | "fraction">;

/** The bodies whose bounds come within `margin` of a line. A long line's own bounds would let in too many. */
function alongLine(bodies: readonly Body[], start: Vector, end: Vector, margin: number): Body[] {
    const x = (start.x + end.x) / 2;
    const y = (start.y + end.y) / 2;
    const halfX = (end.x - start.x) / 2;
    const halfY = (end.y - start.y) / 2;
    const reachX = Math.abs(halfX);
    const reachY = Math.abs(halfY);
    const left = x - reachX - margin;
    const right = x + reachX + margin;
    const top = y - reachY - margin;
    const bottom = y + reachY + margin;
    const found: Body[] = [];
    for (let i = 0; i < bodies.length; i++) {
        const { min, max } = bodies[i].bounds;
        if (min.x <= right && max.x >= left && min.y <= bottom && max.y >= top) {
            const across = ((min.x + max.x) / 2 - x) * halfY - ((min.y + max.y) / 2 - y) * halfX;
            if (Math.abs(across) <= ((max.x - min.x) / 2 + margin) * reachY + ((max.y - min.y) / 2 + margin) * reachX) {
                found.push(bodies[i]);
            }
        }
    }
    return found;
}

/** Every ray borrows this. Its corners are true vertices, so that the loops over outlines meet one kind of object. */
const beam = {
    position: Vector.create(),
    vertices: Vertices.create(Array.from({ length: 4 }, () => Vector.create())),
    axes: [Vector.create(), Vector.create()],
};

function outlineOfRay(start: Vector, end: Vector, width: number): Outline {
    const { position, vertices, axes } = beam;
    const length = Math.sqrt(squaredDistance(start, end));
    const x = length > 0 ? (end.x - start.x) / length : 1;
    const y = length > 0 ? (end.y - start.y) / length : 0;
    position.x = (start.x + end.x) / 2;
    position.y = (start.y + end.y) / 2;
    for (let i = 0; i < vertices.length; i++) {
        const point = i === 1 || i === 2 ? end : start;
        const side = i < 2 ? -width : width;
        vertices[i].x = point.x - (y * side) / 2;
        vertices[i].y = point.y + (x * side) / 2;
    }
    axes[0].x = -y;
    axes[0].y = axes[1].x = x;
    axes[1].y = y;
    return beam;
}

function enterCircle(start: Vector, along: Vector, centre: Vector, radius: number): Entry | null {
    const from = Vector.sub(start, centre);
    const [a, b, c] = [Vector.dot(along, along), Vector.dot(from, along), Vector.dot(from, from) - radius * radius];
    const fraction = (-b - Math.sqrt(b * b - a * c)) / a;
    return fraction >= 0 && fraction <= 1
        ? { fraction, normal: Vector.normalise(Vector.add(from, Vector.mult(along, fraction))) }
        : null;
}

/** Clips the ray to each side in turn. */
function enterPolygon(start: Vector, along: Vector, corners: readonly Vector[]): Entry | null {
    let entry: Entry | null = null;
    let exit = 1;
    for (let i = 0; i < corners.length; i++) {
        const normal = outwardNormal(corners[i], around(corners, i + 1));
        const outside = Vector.dot(normal, Vector.sub(start, corners[i]));
        const closing = -Vector.dot(normal, along);
        const fraction = outside / closing;
        if (closing > 0 && fraction >= (entry?.fraction ?? 0)) {
            entry = { normal, fraction };
        } else if (closing < 0) {
            exit = Math.min(exit, fraction);
        } else if (closing === 0 && outside > 0) {
            return null;
        }
    }
    return entry && entry.fraction <= exit ? entry : null;
}

function enter(start: Vector, along: Vector, { vertices, circleRadius }: Body): Entry | null {
    const circle = asCircle(vertices, circleRadius);
    return circle
        ? enterCircle(start, along, circle.points[0], circle.radius)
        : enterPolygon(start, along, Vertices.hull(vertices));
}

export type Query = object;

export const Query = {
    collides: collidesAny,

    /** Which of the bodies a line crosses. For where it meets them, use Query.raycast. */
    ray(bodies: readonly Body[], start: Vector, end: Vector, width = 0): RayCollision[] {
        // Matter makes a body of the ray, and scenes built from Common.random depend on the number that it takes.
        Common.random();
        const found: RayCollision[] = [];
        let ray: Outline | undefined;
        for (const body of alongLine(bodies, start, end, Math.abs(width))) {
            for (const part of solidsOf(body)) {
                const collision = overlap(
                    part,
                    part,
                    0,
                    (ray ??= outlineOfRay(start, end, width)),
                ) as RayCollision | null;
                if (collision) {
                    collision.body = part;
                    found.push(collision);
                    break;
                }
            }
        }
        return found;
    },

    region: (bodies: readonly Body[], bounds: Bounds, outside?: boolean): Body[] =>
        bodies.filter((body) => Bounds.overlaps(body.bounds, bounds) === !outside),

    point: (bodies: readonly Body[], point: Vector): Body[] =>
        bodies.filter(
            (body) =>
                Bounds.contains(body.bounds, point) &&
                solidsOf(body).some(
                    (part) => Bounds.contains(part.bounds, point) && Vertices.contains(part.vertices, point),
                ),
        ),

    /** Where a ray enters the bodies of an engine's world, nearest first. It misses a body that it starts inside. */
    raycast(engine: Engine, start: Vector, end: Vector, options: IRaycastOptions = {}): RayHit[] {
        finite(start.x + start.y + end.x + end.y, "Query.raycast: a coordinate");
        const { collisionFilter, sensors } = options;
        const along = Vector.sub(end, start);
        const hits: RayHit[] = [];
        // A circle reaches a little beyond the bounds of its vertices.
        for (const body of alongLine(Composite.allBodies(engine.world), start, end, 2)) {
            const passes = !collisionFilter || Detector.canCollide(collisionFilter, body.collisionFilter);
            for (const part of passes ? solidsOf(body) : []) {
                const entry = sensors || !(part.isSensor || body.isSensor) ? enter(start, along, part) : null;
                if (entry) {
                    hits.push({ body, part, point: Vector.add(start, Vector.mult(along, entry.fraction)), ...entry });
                }
            }
        }
        return hits.sort((a, b) => a.fraction - b.fraction);
    },
};
