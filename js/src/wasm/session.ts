import type { Exports, SessionAddress } from "./exports";
import { Heap } from "./heap";

// A WebAssembly memory never shrinks, but the collector frees a whole one, even in the middle of a loop. A browser
// allows only about a hundred at once. So worlds share a heap in small batches, and only they keep it alive.
const WORLDS_PER_HEAP = 32;
const BYTES_PER_HEAP = 8 << 20;

let newest: { heap: Heap; worlds: number } | undefined;

function heapWithRoom(): Heap {
    if (!newest || newest.worlds >= WORLDS_PER_HEAP || newest.heap.size > BYTES_PER_HEAP) {
        newest = { heap: new Heap(), worlds: 0 };
    }
    newest.worlds++;
    return newest.heap;
}

/** A world of the C++ engine, which is freed along with this object. */
export class Session {
    readonly wasm: Exports;
    readonly address: SessionAddress;

    constructor(
        pixelsPerMeter: number,
        readonly heap = heapWithRoom(),
    ) {
        this.wasm = heap.wasm;
        this.address = this.wasm.createSession(pixelsPerMeter);
        heap.undertaker.register(this, this.address, this);
    }

    close(): void {
        this.heap.undertaker.unregister(this);
        this.wasm.destroySession(this.address);
    }

    /** Passes on a call's result, or throws the engine's reason for refusing it. */
    check(result: number, subject: string | { label: string; id: number }): number {
        if (result === 0) {
            const name = typeof subject === "string" ? subject : `"${subject.label}" (id ${subject.id})`;
            throw new Error(`carom: ${name}: ${this.heap.message()}`);
        }
        return result;
    }
}
