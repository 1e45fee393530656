// The engine as the script holds it: text from scripts/pack.ts, and the small module of native/unpack.cpp.

export interface PackedModule {
    unpacker: number[];
    text: string;
    places: number[];
    size: number;
}

interface Unpacker {
    memory: WebAssembly.Memory;
    unpack(text: number, places: number, bytes: number, size: number): void;
}

/** scripts/build.ts fills this in. */
declare const CAROM_WASM: PackedModule;

const PAGE_SIZE = 65536;

export function unpackerBytes(): Uint8Array<ArrayBuffer> {
    return Uint8Array.from(CAROM_WASM.unpacker);
}

export function engineBytes({ exports }: WebAssembly.Instance): Uint8Array<ArrayBuffer> {
    const { text, places, size } = CAROM_WASM;
    const unpacker = exports as unknown as Unpacker;
    const placesAt = unpacker.memory.buffer.byteLength;
    const textAt = placesAt + 4 * places.length;
    const bytesAt = textAt + text.length;
    unpacker.memory.grow(Math.ceil((bytesAt + size - placesAt) / PAGE_SIZE));
    const { buffer } = unpacker.memory;
    new Uint32Array(buffer, placesAt).set(places);
    new TextEncoder().encodeInto(text, new Uint8Array(buffer, textAt));
    unpacker.unpack(textAt, placesAt, bytesAt, size);
    return new Uint8Array(buffer, bytesAt, size);
}
