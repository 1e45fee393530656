// A body is a plain object with Matter's fields. This keeps those that follow from its pose in step with it.
import { Common } from "../core/common";
import type { Vector } from "../geometry/vector";
import type { Body } from "./body";

/** All that carom hides on a body. It holds only numbers, so a proxy does it no harm and it keeps no world alive. */
export interface Mark {
    /** Unlike the object itself, this is the same through any proxy. Unlike `id`, it is unique. */
    readonly serial: number;
    /** The pose that the vertices were last put in, and where that left the first of them. */
    x: number;
    y: number;
    angle: number;
    cornerX: number;
    cornerY: number;
    /** The pose that the engine has. A snapshot does not hold it, since it follows from the body's row. */
    knownX: number;
    knownY: number;
    knownAngle: number;
    /** The serials of parts that it has a pair with. One side of a pair has the entry. */
    readonly touching: number[];
    /** How many pairs it has, on either side. */
    pairs: number;
    /** The last pass of a snapshot that came by. */
    pass: number;
    /** Its row in the engine that last took it in. It is only a hint. */
    row: number;
}

const MARK = Symbol("carom");
let serials = 0;

export function markOf(body: Body): Mark {
    return (body as { [MARK]?: Mark } | null | undefined)?.[MARK] ?? addMark(body);
}

/** A copy of a body lacks the mark, and so becomes a body of its own. */
function addMark(body: Body): Mark {
    const given = body as Partial<Body> | null | undefined;
    if (!given?.vertices?.length || !given.position || !given.positionPrev || !given.parts) {
        throw new TypeError("carom: expected a body, as Body.create and Bodies make them");
    }
    const { position, angle, vertices } = body;
    const mark = {
        serial: serials++,
        x: position.x,
        y: position.y,
        angle,
        cornerX: vertices[0].x,
        cornerY: vertices[0].y,
        knownX: NaN,
        knownY: NaN,
        knownAngle: NaN,
        touching: [],
        pairs: 0,
        pass: 0,
        row: 0,
    };
    Object.defineProperty(body, MARK, { value: mark, writable: true });
    return mark;
}

/** Says that the vertices are where they belong. */
export function notePlacement(body: Body, mark = markOf(body)): void {
    const { position, angle, vertices } = body;
    mark.x = position.x;
    mark.y = position.y;
    mark.angle = angle;
    mark.cornerX = vertices[0].x;
    mark.cornerY = vertices[0].y;
}

/** In frames of 1/60 s: how long ago `positionPrev` was. */
export function framesOf(body: Body): number {
    return body.deltaTime / Common._baseDelta || 1;
}

/** The body that a part belongs to. Matter lets a program keep an object of its own in a sensor's `parent`. */
export function wholeOf(part: Body): Body {
    return (part.parent as Partial<Body> | null)?.parts ? part.parent : part;
}

/** The parts of a body that collide. */
export function solidsOf(body: Body): Body[] {
    return body.parts.length > 1 ? body.parts.slice(1) : [body];
}

/** Moves the vertices, axes, bounds and parts from one pose of the body to another. */
function carry(body: Body, fromX: number, fromY: number, x: number, y: number, turn: number, margin: number): void {
    // Most turns are so small that four terms of each series give every digit.
    const small = Math.abs(turn) < 0.03;
    const square = turn * turn;
    const cos = small ? 1 - square * (1 / 2 - square * (1 / 24 - square * (1 / 720))) : Math.cos(turn);
    const sin = small ? turn - turn * square * (1 / 6 - square * (1 / 120 - square * (1 / 5040))) : Math.sin(turn);
    const { parts, velocity } = body;
    for (let i = 0; i < parts.length; i++) {
        const part = i === 0 ? body : parts[i];
        const { vertices, axes, bounds, position } = part;
        let left = Infinity;
        let top = Infinity;
        let right = -Infinity;
        let bottom = -Infinity;
        for (let j = 0; j < vertices.length; j++) {
            const vertex = vertices[j];
            const armX = vertex.x - fromX;
            const armY = vertex.y - fromY;
            const newX = (vertex.x = x + (cos * armX - sin * armY));
            const newY = (vertex.y = y + (sin * armX + cos * armY));
            left = newX < left ? newX : left;
            right = newX > right ? newX : right;
            top = newY < top ? newY : top;
            bottom = newY > bottom ? newY : bottom;
        }
        bounds.min.x = (velocity.x < 0 ? left + velocity.x : left) - margin;
        bounds.min.y = (velocity.y < 0 ? top + velocity.y : top) - margin;
        bounds.max.x = (velocity.x > 0 ? right + velocity.x : right) + margin;
        bounds.max.y = (velocity.y > 0 ? bottom + velocity.y : bottom) + margin;
        for (let j = turn === 0 ? axes.length : 0; j < axes.length; j++) {
            const axis = axes[j];
            const axisX = axis.x;
            axis.x = cos * axisX - sin * axis.y;
            axis.y = sin * axisX + cos * axis.y;
        }
        if (i > 0) {
            const armX = position.x - fromX;
            const armY = position.y - fromY;
            position.x = x + (cos * armX - sin * armY);
            position.y = y + (sin * armX + cos * armY);
            part.angle += turn;
        }
    }
}

/** Puts the body in a pose, with `margin` pixels to spare in its bounds. It leaves `positionPrev` and `anglePrev` to the caller. */
export function place(body: Body, x: number, y: number, angle: number, mark = markOf(body), margin = 0): void {
    const { position } = body;
    carry(body, position.x, position.y, x, y, angle - body.angle, margin);
    position.x = x;
    position.y = y;
    body.angle = angle;
    notePlacement(body, mark);
}

/** Velocities are per 1/60 s. As in Matter, the previous pose is what holds them. */
export function setMotion(body: Body, x: number, y: number, spin: number): void {
    const { position, positionPrev, velocity } = body;
    const frames = framesOf(body);
    positionPrev.x = position.x - x * frames;
    positionPrev.y = position.y - y * frames;
    body.anglePrev = body.angle - spin * frames;
    velocity.x = x;
    velocity.y = y;
    body.speed = Math.sqrt(x * x + y * y);
    body.angularVelocity = spin;
    body.angularSpeed = Math.abs(spin);
}

const ROUNDING = 1e-6;

function trails(body: Body, from: Vector): boolean {
    const { positionPrev, velocity } = body;
    const frames = framesOf(body);
    return (
        Math.abs(from.x - velocity.x * frames - positionPrev.x) < ROUNDING &&
        Math.abs(from.y - velocity.y * frames - positionPrev.y) < ROUNDING
    );
}

/**
 * If `position` or `angle` was assigned, the rest of the body follows. A `position` that was moved along with
 * `positionPrev` is a new centre of mass, as in Matter.
 */
export function settle(body: Body): Body {
    const mark = markOf(body);
    const { position, angle, positionPrev } = body;
    if (position.x === mark.x && position.y === mark.y && angle === mark.angle) {
        return body;
    }
    if (!Number.isFinite(Math.fround(+position.x + +position.y + +angle))) {
        const name = !Number.isFinite(Math.fround(angle))
            ? "angle"
            : `position.${Number.isFinite(Math.fround(position.x)) ? "y" : "x"}`;
        position.x = mark.x;
        position.y = mark.y;
        body.angle = mark.angle;
        throw new RangeError(`carom: "${body.label}" (id ${body.id}): ${name} must be a finite number`);
    }
    const [corner] = body.vertices;
    const leftBehind = corner.x === mark.cornerX && corner.y === mark.cornerY;
    if (leftBehind && (angle !== mark.angle || !trails(body, position))) {
        if (trails(body, mark)) {
            positionPrev.x += position.x - mark.x;
            positionPrev.y += position.y - mark.y;
        }
        if (Math.abs(mark.angle - body.angularVelocity * framesOf(body) - body.anglePrev) < ROUNDING) {
            body.anglePrev += angle - mark.angle;
        }
        carry(body, mark.x, mark.y, +position.x, +position.y, angle - mark.angle, 0);
    }
    notePlacement(body, mark);
    return body;
}
