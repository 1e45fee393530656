// Reads SVG path data by itself, so it needs no polyfill and no browser.
import { Vector } from "./vector";

/** A segment of a path, as a function from [0, 1] to its points. A line or a move has none. */
interface Segment {
    end: Vector;
    isMove?: boolean;
    curve?: (t: number) => Vector;
}

const ARGUMENT_COUNTS: Partial<Record<string, number>> = { m: 2, l: 2, h: 1, v: 1, c: 6, s: 4, q: 4, t: 2, a: 7, z: 0 };
const CHORDS_PER_CURVE = 64;

function* commands(data: string): Generator<[letter: string, values: number[]]> {
    const tokens = {
        letter: /[\s,]*([a-z])/iy,
        number: /[\s,]*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)/iy,
        flag: /[\s,]*([01])/y,
    };
    const end = data.trimEnd().length;
    let position = 0;
    const take = (token: RegExp): string | undefined => {
        token.lastIndex = position;
        const match = token.exec(data);
        position = match ? token.lastIndex : position;
        return match?.[1];
    };
    const fail = (): never => {
        throw new Error(`carom: Svg.pathToVertices: the path data is malformed near character ${position}`);
    };
    let repeated = "";
    while (position < end) {
        const letter = take(tokens.letter) ?? repeated;
        const length = ARGUMENT_COUNTS[letter.toLowerCase()] ?? fail();
        const isFlag = (i: number): boolean => length === 7 && (i === 3 || i === 4);
        yield [
            letter,
            Array.from({ length }, (_, i) => Number(take(isFlag(i) ? tokens.flag : tokens.number) ?? fail())),
        ];
        repeated = length === 0 ? "" : letter.replace("m", "l").replace("M", "L");
    }
}

function bezier(controls: readonly Vector[], t: number): Vector {
    const between = controls.slice(1).map((to, i) => Vector.add(Vector.mult(controls[i], 1 - t), Vector.mult(to, t)));
    return between.length === 1 ? between[0] : bezier(between, t);
}

/** In the frame where the ellipse is a unit circle, the centre lies on the chord's bisector. */
function arc(from: Vector, end: Vector, [width, height, degrees, large, sweep]: readonly number[]): Segment {
    const tilt = (degrees * Math.PI) / 180;
    const chord = Vector.rotate(Vector.mult(Vector.sub(end, from), 0.5), -tilt);
    const reach = Math.hypot(chord.x / width, chord.y / height);
    if (!(reach > 0 && reach < Infinity)) {
        return { end };
    }
    const radii = Vector.mult({ x: Math.abs(width), y: Math.abs(height) }, Math.max(reach, 1));
    const half = { x: chord.x / radii.x, y: chord.y / radii.y };
    const rise = Math.sqrt(Math.max(1 / Vector.magnitudeSquared(half) - 1, 0));
    const centre = Vector.mult(Vector.perp(half, large === sweep), rise);
    const start = Vector.angle(centre, Vector.neg(half));
    const short = 2 * Math.asin(Math.min(reach, 1));
    const turn = (large ? 2 * Math.PI - short : short) * (sweep ? 1 : -1);
    const middle = Vector.mult(Vector.add(from, end), 0.5);
    const curve = (t: number): Vector => {
        const { x, y } = Vector.add(centre, Vector.rotate({ x: 1, y: 0 }, start + turn * t));
        return Vector.add(middle, Vector.rotate({ x: x * radii.x, y: y * radii.y }, tilt));
    };
    return { end, curve };
}

function* segments(data: string): Generator<Segment & { closes?: boolean }> {
    let pen = { x: 0, y: 0 };
    let start = pen;
    let lastControls: Vector[] = [];
    for (const [letter, values] of commands(data)) {
        const kind = letter.toLowerCase();
        const origin = kind === letter ? pen : { x: 0, y: 0 };
        const point = (i: number): Vector => Vector.add(origin, { x: values[i], y: values[i + 1] });
        let controls: Vector[] = [];
        let segment: Segment;
        if ("csqt".includes(kind)) {
            const given = Array.from({ length: values.length / 2 }, (_, i) => point(2 * i));
            const continues = lastControls.length === given.length + 2;
            const mirrored = continues ? Vector.sub(Vector.mult(pen, 2), lastControls[given.length]) : pen;
            controls = "st".includes(kind) ? [pen, mirrored, ...given] : [pen, ...given];
            segment = { end: given[given.length - 1], curve: bezier.bind(null, controls) };
        } else if (kind === "a") {
            segment = arc(pen, point(5), values);
        } else if (kind === "h" || kind === "v") {
            segment = {
                end: kind === "h" ? { x: origin.x + values[0], y: pen.y } : { x: pen.x, y: origin.y + values[0] },
            };
        } else {
            segment = { end: kind === "z" ? start : point(0), isMove: kind === "m" };
        }
        yield { ...segment, closes: kind === "z" };
        pen = segment.end;
        start = segment.isMove ? pen : start;
        lastControls = controls;
    }
}

export type Svg = object;

export const Svg = {
    /** The ends of the segments of a path element, or of path data, with curves sampled every `sampleLength`. */
    pathToVertices(path: string | { getAttribute(name: string): string | null }, sampleLength?: number): Vector[] {
        const spacing = sampleLength && sampleLength > 0 ? sampleLength : 15;
        const points: Vector[] = [];
        // As in Matter, the first point does not come again. That would mislead poly-decomp.
        const add = (point: Vector): void => {
            if ([points.at(0), points.at(-1)].every((other) => other?.x !== point.x || other.y !== point.y)) {
                points.push(Vector.clone(point));
            }
        };
        let pen = { x: 0, y: 0 };
        let travelled = 0;
        for (const { end, curve, isMove, closes } of segments(
            typeof path === "string" ? path : (path.getAttribute("d") ?? ""),
        )) {
            for (let chord = 1; curve && chord <= CHORDS_PER_CURVE; chord++) {
                const next = curve(chord / CHORDS_PER_CURVE);
                const length = Vector.magnitude(Vector.sub(next, pen));
                for (
                    let mark = Math.floor(travelled / spacing) + 1;
                    mark * spacing <= travelled + length && length > 0;
                    mark++
                ) {
                    add(curve((chord - 1 + (mark * spacing - travelled) / length) / CHORDS_PER_CURVE));
                }
                travelled += length;
                pen = next;
            }
            travelled += isMove ? 0 : Vector.magnitude(Vector.sub(end, pen));
            pen = end;
            if (!closes) {
                add(end);
            }
        }
        return points;
    },
};
