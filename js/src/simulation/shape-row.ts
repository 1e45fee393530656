// Between a part's outline and its shape in the engine.
import { Vector } from "../geometry/vector";
import type { Body } from "../model/body";
import type { IBodyExtras } from "../model/body-types";
import { notePlacement } from "../model/placement";
import { ShapeRow, Table } from "../wasm/boundary";
import { nameOf, type Session } from "../wasm/session";
import { asCircle, asHull } from "./collider";

/** A part of a body, as a shape in the engine. It is replaced, never edited. */
export interface ShapeLink {
    readonly part: Body;
    readonly row: number;
    /** The vertices in the whole body's frame, x and y in turn. */
    readonly points: readonly number[];
}

/** In pixels. Turning vertices again and again moves them by less. */
const ROUNDING = 1e-4;

function ownOneWay(part: Body): Vector | null | undefined {
    return (part.carom as IBodyExtras | undefined)?.oneWay;
}

/** In the whole body's frame. */
function oneWayOf(body: Body, part: Body): Vector | null | undefined {
    const own = part === body ? null : ownOneWay(part);
    return own ? Vector.rotate(own, part.angle - body.angle) : ownOneWay(body);
}

/** Whether the engine has the part as it is now. `cos` and `sin` are of the body's angle. */
export function isCurrent(
    shape: ShapeLink,
    body: Body,
    part: Body,
    cos: number,
    sin: number,
    rows: Float64Array,
): boolean {
    const { points } = shape;
    const { vertices } = part;
    const { x, y } = body.position;
    if (shape.part !== part || 2 * vertices.length !== points.length) {
        return false;
    }
    const at = shape.row * ShapeRow.Size;
    const oneWay = oneWayOf(body, part);
    let error =
        Math.abs((oneWay?.x ?? 0) - rows[at + ShapeRow.OneWayX]) +
        Math.abs((oneWay?.y ?? 0) - rows[at + ShapeRow.OneWayY]) +
        Math.abs((part.isSensor || body.isSensor ? 1 : 0) - rows[at + ShapeRow.Sensor]);
    for (let i = 0; i < vertices.length; i++) {
        const localX = points[2 * i];
        const localY = points[2 * i + 1];
        error +=
            Math.abs(x + (cos * localX - sin * localY) - vertices[i].x) +
            Math.abs(y + (sin * localX + cos * localY) - vertices[i].y);
    }
    return error < ROUNDING;
}

/** Returns the link, with the error if the part was refused. It is not tried again until it changes. */
export function sendShape(
    session: Session,
    body: Body,
    bodyRow: number,
    part: Body,
    old?: ShapeLink,
): [ShapeLink, Error?] {
    const { position, angle } = body;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    const points: number[] = [];
    const outline = part.vertices.map((vertex) => {
        const x = vertex.x - position.x;
        const y = vertex.y - position.y;
        const local = { x: cos * x + sin * y, y: cos * y - sin * x };
        points.push(local.x, local.y);
        return local;
    });
    const shape = { part, row: old?.row ?? session.add(Table.Shape), points };
    if (points.length === 0 || !points.every(Number.isFinite)) {
        const former = old?.points ?? [0, 0];
        part.vertices = Array.from({ length: former.length / 2 }, (_, index) => {
            const { x, y } = Vector.add(
                position,
                Vector.rotate({ x: former[2 * index], y: former[2 * index + 1] }, angle),
            );
            return { x, y, index, body: part, isInternal: false };
        });
        notePlacement(body);
        return [old ?? shape, new RangeError(`carom: ${nameOf(part)}: its vertices must be finite numbers`)];
    }
    const collider = asCircle(outline, part.circleRadius) ?? asHull(outline);
    const numbers = session.heap.numbers(2 * collider.points.length);
    collider.points.forEach(({ x, y }, i) => {
        numbers[2 * i] = x;
        numbers[2 * i + 1] = y;
    });
    const rows = session.rows(Table.Shape);
    const at = shape.row * ShapeRow.Size;
    const oneWay = oneWayOf(body, part);
    rows[at + ShapeRow.Body] = bodyRow;
    rows[at + ShapeRow.Radius] = collider.radius;
    rows[at + ShapeRow.Sensor] = part.isSensor || body.isSensor ? 1 : 0;
    rows[at + ShapeRow.OneWayX] = oneWay?.x ?? 0;
    rows[at + ShapeRow.OneWayY] = oneWay?.y ?? 0;
    const done = session.wasm.outlineShape(session.address, shape.row, collider.points.length, outline.length);
    return done ? [shape] : [shape, session.refusal(nameOf(part))];
}
