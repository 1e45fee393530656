import type { Exports, Table } from "./boundary";
import { Heap, type Host } from "./heap";
import { instantiateLater, type WasmSource } from "./module";

// A WebAssembly memory never shrinks, but the collector frees a whole one, even in the middle of a loop. A browser
// allows only about a hundred at once. So worlds share a heap in small batches, and only they keep it alive.
const WORLDS_PER_HEAP = 32;
const BYTES_PER_HEAP = 8 << 20;

/** In place of a row's number. */
export const NO_ROW = -1;

let newest: { heap: Heap; worlds: number } | undefined;

function heapWithRoom(): Heap {
    if (!newest || newest.heap.trapped) {
        newest = { heap: new Heap(), worlds: 0 };
    } else if (newest.worlds >= WORLDS_PER_HEAP || newest.heap.size > BYTES_PER_HEAP) {
        try {
            newest = { heap: new Heap(), worlds: 0 };
        } catch {
            // This host makes instances only asynchronously, or has too many. The heap that there is can grow.
        }
    }
    newest.worlds++;
    return newest.heap;
}

/**
 * Compiles the engine without blocking, from the copy in the script or from `carom.wasm`. Otherwise the first update
 * compiles it. The promise is rejected on a host that cannot run carom.
 */
export async function load(source?: WasmSource | PromiseLike<WasmSource>): Promise<void> {
    const host: Host = { announce: null };
    newest = { heap: new Heap(host, await instantiateLater(host, await source)), worlds: 0 };
}

export function nameOf({ label, id }: { label: string; id: number }): string {
    return `"${label}" (id ${id})`;
}

/** A world of the C++ engine, which is freed along with this object. */
export class Session {
    readonly heap = heapWithRoom();
    readonly wasm: Exports = this.heap.wasm;
    readonly address = this.wasm.createSession();
    private readonly views: Float64Array[] = [];

    constructor() {
        this.heap.sessions?.register(this, this.address, this);
    }

    rows(table: Table): Float64Array {
        return (this.views[table] = this.heap.view(this.wasm.rows(this.address, table), this.views[table]));
    }

    add(table: Table): number {
        return this.wasm.addRow(this.address, table);
    }

    remove(table: Table, row: number): void {
        this.wasm.removeRow(this.address, table, row);
    }

    close(): void {
        this.heap.sessions?.unregister(this);
        if (!this.heap.trapped) {
            this.wasm.destroySession(this.address);
        }
    }

    /** The engine's reason for refusing the last call. */
    refusal(subject: string): Error {
        return new Error(`carom: ${subject}: ${this.heap.message()}`);
    }
}
