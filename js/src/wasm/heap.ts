import { inflateSync } from "fflate";
import type { Exports, SessionAddress } from "./exports";

/** The module, which scripts/build.ts fills in. It is deflated first, because base64 of it would gzip badly. */
declare const CAROM_WASM: string;

let compiled: WebAssembly.Module | undefined;

function compile(): WebAssembly.Module {
    const text = atob(CAROM_WASM);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) {
        bytes[i] = text.charCodeAt(i);
    }
    try {
        return new WebAssembly.Module(new Uint8Array(inflateSync(bytes)));
    } catch (cause) {
        const needs = "WebAssembly with SIMD, and 'wasm-unsafe-eval' under a content security policy";
        throw new Error(`carom could not load its engine, which needs ${needs}`, { cause });
    }
}

/** The engine's few system calls (the profiler's clock, printing) have nothing to do here. */
function idleImports(module: WebAssembly.Module): Record<string, WebAssembly.ModuleImports> {
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
        (imports[from] ??= {})[name] = () => 0;
    }
    return imports;
}

/** One instance of the module, with its own memory. Its views are good only until the next call into it. */
export class Heap {
    readonly wasm: Exports;
    /** Called from inside a step, once the contacts that begin in it are known. It must not throw. */
    announce: (() => void) | null = null;
    /** Frees the worlds that are dropped while others keep the heap alive. */
    readonly undertaker = new FinalizationRegistry<SessionAddress>((address) => {
        this.wasm.destroySession(address);
    });

    readonly snapshotUndertaker = new FinalizationRegistry<number>((address) => {
        this.wasm.destroySnapshot(address);
    });

    private doubles = new Float64Array(0);
    private floats = new Float32Array(0);

    constructor() {
        compiled ??= compile();
        const imports = { ...idleImports(compiled), carom: { announce: () => this.announce?.() } };
        this.wasm = new WebAssembly.Instance(compiled, imports).exports as unknown as Exports;
        this.wasm._initialize();
    }

    get size(): number {
        return this.wasm.memory.buffer.byteLength;
    }

    /** The list of numbers that goes with a call, or that a call left. */
    numbers(count: number): Float64Array {
        const start = this.wasm.numbers(count) >>> 3;
        if (this.doubles.length === 0) {
            this.doubles = new Float64Array(this.wasm.memory.buffer);
        }
        return this.doubles.subarray(start, start + count);
    }

    /** The bulk records that a call left. */
    records(count: number): Float32Array {
        const start = this.wasm.records() >>> 2;
        if (this.floats.length === 0) {
            this.floats = new Float32Array(this.wasm.memory.buffer);
        }
        return this.floats.subarray(start, start + count);
    }

    /** Why the last call was refused. */
    message(): string {
        const bytes = new Uint8Array(this.wasm.memory.buffer, this.wasm.message());
        return String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
    }
}
