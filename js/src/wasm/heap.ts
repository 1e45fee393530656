import type { Exports } from "./boundary";
import { compiledModule, instantiate } from "./module";

/** Frees something of a heap's once its owner has been collected. A host without finalizers frees only whole heaps. */
export type Undertaker = Pick<FinalizationRegistry<number>, "register" | "unregister"> | undefined;

function undertaker(free: (address: number) => void): Undertaker {
    return typeof FinalizationRegistry === "function" ? new FinalizationRegistry(free) : undefined;
}

/** What the module can call. */
export interface Host {
    /** From inside a step, with how many pairs start in it. It says whether handlers ran, and must not throw. */
    announce: ((count: number) => boolean) | null;
}

/** One instance of the module, with its own memory. Its views are good only until the next call into it. */
export class Heap {
    readonly wasm: Exports;
    /** The module stopped in the middle of a call, so nothing in it can be trusted. */
    trapped = false;

    readonly sessions = undertaker((address) => {
        if (!this.trapped) {
            this.wasm.destroySession(address);
        }
    });

    readonly snapshots = undertaker((address) => {
        if (!this.trapped) {
            this.wasm.destroySaved(address);
        }
    });

    private exchanged?: Float64Array;

    constructor(
        readonly host: Host = { announce: null },
        instance = instantiate(compiledModule(), host),
    ) {
        this.wasm = instance.exports as unknown as Exports;
        this.wasm._initialize();
    }

    get size(): number {
        return this.wasm.memory.buffer.byteLength;
    }

    /** The numbers from an address onwards. An earlier view serves again, unless the memory has grown since. */
    view(address: number, earlier?: Float64Array): Float64Array {
        return earlier?.length && earlier.byteOffset === address >>> 0
            ? earlier
            : new Float64Array(this.wasm.memory.buffer, address >>> 0);
    }

    /** The list of numbers that goes with a call, or that a call left. */
    numbers(atLeast: number): Float64Array {
        return (this.exchanged = this.view(this.wasm.numbers(atLeast), this.exchanged));
    }

    /** The same for bytes. */
    bytes(count: number): Uint8Array {
        const address = this.wasm.bytes(count) >>> 0;
        return new Uint8Array(this.wasm.memory.buffer, address, count);
    }

    /** Why the last call was refused. */
    message(): string {
        const bytes = new Uint8Array(this.wasm.memory.buffer, this.wasm.message());
        return String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
    }
}
