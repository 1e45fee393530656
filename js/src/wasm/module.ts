// Compiles and instantiates the engine.
import type { Host } from "./heap";
import { engineBytes, unpackerBytes } from "./packed";

/** `carom.wasm` as a compiled module, as bytes, as a response, or as an address to fetch. */
export type WasmSource = WebAssembly.Module | BufferSource | Response | URL | string;

let compiled: WebAssembly.Module | undefined;

function failure(cause: unknown, advice: string): Error {
    const needs = "WebAssembly with SIMD, and 'wasm-unsafe-eval' under a content security policy";
    return new Error(`carom could not load its engine (${String(cause)}). It needs ${needs}.${advice}`, { cause });
}

function synchronously<T>(action: () => T): T {
    try {
        return action();
    } catch (cause) {
        throw failure(cause, " If this host refuses to compile synchronously, await load() first.");
    }
}

/** Any other import is a LinkError. */
function importsFor(host: Host): WebAssembly.Imports {
    return {
        carom: {
            announce: (count: number) => host.announce?.(count),
            spell: (value: number, digits: number, place: number) =>
                String(Number(value.toPrecision(digits))).codePointAt(place) ?? 0,
        },
        env: { emscripten_notify_memory_growth: (): number => 0 },
        wasi_snapshot_preview1: {
            proc_exit(): never {
                throw new WebAssembly.RuntimeError("the engine aborted");
            },
        },
    };
}

export function compiledModule(): WebAssembly.Module {
    return (compiled ??= synchronously(() => {
        const unpacker = new WebAssembly.Instance(new WebAssembly.Module(unpackerBytes()));
        return new WebAssembly.Module(engineBytes(unpacker));
    }));
}

export function instantiate(module: WebAssembly.Module, host: Host): WebAssembly.Instance {
    return synchronously(() => new WebAssembly.Instance(module, importsFor(host)));
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
    if (source instanceof WebAssembly.Module) {
        return source;
    }
    if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) {
        return WebAssembly.compile(source);
    }
    const response = (source as Partial<Response>).arrayBuffer ? (source as Response) : await fetch(source as URL);
    if (!response.ok) {
        throw new Error(`${response.url} gave status ${response.status}`);
    }
    return WebAssembly.compile(await response.arrayBuffer());
}

async function compileEmbedded(): Promise<WebAssembly.Module> {
    const { instance } = await WebAssembly.instantiate(unpackerBytes());
    return WebAssembly.compile(engineBytes(instance));
}

export async function instantiateLater(host: Host, source?: WasmSource): Promise<WebAssembly.Instance> {
    try {
        const module = source ? await compile(source) : (compiled ?? (await compileEmbedded()));
        const instance = await WebAssembly.instantiate(module, importsFor(host));
        compiled = module;
        return instance;
    } catch (cause) {
        throw failure(cause, "");
    }
}
