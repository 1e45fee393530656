import type Carom from "carom/matter";
import type { Item } from "./scenes";

/** A world of one engine, with its own defaults, 60 steps a second and sleeping off. Lengths are pixels. */
export interface Stage<Body = unknown> {
    add(item: Item): Body;
    remove(body: Body): void;
    /** With a rod between their centres. */
    join(a: Body, b: Body, length: number): void;
    step(): void;
    position(body: Body): Carom.Vector;
    /** Of every coordinate of the body's outline in the world, as a renderer would read them. */
    sumOfVertices(body: Body): number;
    hits(from: Carom.Vector, to: Carom.Vector): boolean;
    free?(): void;
}

/** With `heard`, the stage calls it for each contact event that the engine has. */
export type Contestant = (heard: (() => void) | null) => Stage;

export const PIXELS_PER_METER = 100;

/** For the engines that keep no vertices in the world. */
export function sumOfPlaced(
    outline: readonly Carom.Vector[],
    { x, y }: Carom.Vector,
    cos: number,
    sin: number,
): number {
    let sum = 0;
    for (const point of outline) {
        sum += x + (cos * point.x - sin * point.y) + (y + (sin * point.x + cos * point.y));
    }
    return sum;
}
