import { Vector } from "../geometry/vector";
import { Heap } from "../wasm/heap";
import { Session } from "../wasm/session";
import { type Collider, writePoints } from "./collider";
import { PIXELS_PER_METER } from "./units";

export interface Overlap {
    depth: number;
    /** Unit, from A to B. */
    normal: Vector;
    point: Vector;
}

/** It lives for ever, so it has a heap to itself. */
let spare: Session | undefined;

/** Asks the engine how two colliders overlap. They need not be in any world. */
export function overlap(a: Collider, b: Collider): Overlap | null {
    const { heap, wasm, address } = (spare ??= new Session(PIXELS_PER_METER, new Heap()));
    // Near the origin, single precision loses the least.
    const origin = b.points[0];
    const points = [...a.points, ...b.points].map((point) => Vector.sub(point, origin));
    writePoints(heap.numbers(2 * points.length), points);
    if (!wasm.overlap(address, a.points.length, a.radius, b.points.length, b.radius)) {
        return null;
    }
    const [depth, normalX, normalY, x, y] = heap.numbers(5);
    return { depth, normal: { x: normalX, y: normalY }, point: Vector.add(origin, { x, y }) };
}
