import type { Vector } from "../geometry/vector";
import type { Body } from "../model/body";
import { markOf } from "../model/placement";

let passes = 0;

/**
 * A snapshot's side in JavaScript. Each call takes a value and returns it: the same one while saving, and the saved one
 * while loading. So one function does both, and cannot save a field that it forgets to load.
 */
export class Tape {
    loading = false;
    /** The bodies that this pass has met, each once. */
    bodies: Body[] = [];

    private nextNumber = 0;
    private nextValue = 0;
    private pass = 0;

    constructor(
        public numbers = new Float64Array(1024),
        public values: unknown[] = [],
    ) {}

    /** How many numbers the last pass used. */
    get length(): number {
        return this.nextNumber;
    }

    rewind(loading: boolean): void {
        this.loading = loading;
        this.bodies = [];
        this.values = loading ? this.values : [];
        this.nextNumber = this.nextValue = 0;
        this.pass = ++passes;
    }

    number(value: number): number {
        if (this.loading) {
            return this.numbers[this.nextNumber++];
        }
        const at = this.advance(1);
        this.numbers[at] = value;
        return value;
    }

    /** In place. */
    vector(vector: Vector): void {
        const at = this.advance(2);
        if (this.loading) {
            vector.x = this.numbers[at];
            vector.y = this.numbers[at + 1];
        } else {
            this.numbers[at] = vector.x;
            this.numbers[at + 1] = vector.y;
        }
    }

    flag(value: boolean): boolean {
        return this.number(value ? 1 : 0) !== 0;
    }

    /** The very same object or value. What is in it is not saved. */
    keep<T>(value: T): T {
        return this.loading ? (this.values[this.nextValue++] as T) : (this.values[this.nextValue++] = value);
    }

    /** An array, which stays the same one, with the very same things in it. */
    list(list: unknown[]): void {
        const length = this.number(list.length);
        for (let i = 0; i < length; i++) {
            list[i] = this.keep(list[i]);
        }
        list.length = length;
    }

    /** Puts a body on the list of those whose fields are to follow. */
    body(body: Body | null | undefined): void {
        const mark = body && markOf(body);
        if (mark && mark.pass !== this.pass) {
            mark.pass = this.pass;
            this.bodies.push(body);
        }
    }

    private advance(count: number): number {
        if (this.nextNumber + count > this.numbers.length) {
            this.grow();
        }
        return (this.nextNumber += count) - count;
    }

    private grow(): void {
        const full = this.numbers;
        this.numbers = new Float64Array(4 * full.length);
        this.numbers.set(full);
    }
}
