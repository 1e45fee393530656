// The engine as the script holds it: text from scripts/pack.ts, and the small module of native/unpack.cpp.

export interface PackedModule {
    unpacker: number[];
    text: string;
    /** Where each part starts in the text, and how many bytes it stands for. The last has the unpacker's rules. */
    texts: { place: number; size: number }[];
    /** For each section and each other part, how many of those bytes belong to earlier sections. */
    sections: number[][];
    size: number;
}

interface Unpacker {
    memory: WebAssembly.Memory;
    expand(text: number, bytes: number, size: number): void;
    interleave(rules: number, next: number, bytes: number, length: number): void;
}

/** scripts/build.ts fills this in. */
declare const CAROM_WASM: PackedModule;

const PAGE_SIZE = 65536;

export function unpackerBytes(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(CAROM_WASM.unpacker);
}

/**
 * The memory holds the address at which each section reads each part, the text and the parts' bytes. The engine then
 * takes the place of the text, since a page of memory is slow the first time that it is touched.
 */
export function engineBytes({ exports }: WebAssembly.Instance): Uint8Array<ArrayBuffer> {
    const { text, texts, sections, size } = CAROM_WASM;
    const unpacker = exports as unknown as Unpacker;
    const length = Math.ceil(size / sections.length);
    const nextAt = unpacker.memory.buffer.byteLength;
    const textAt = nextAt + 4 * sections.length * texts.length;
    unpacker.memory.grow(Math.ceil((text.length + 2 * size) / PAGE_SIZE) + 1);
    const { buffer } = unpacker.memory;
    new TextEncoder().encodeInto(text, new Uint8Array(buffer, textAt));
    let free = textAt + Math.max(text.length, length * sections.length);
    const places = texts.map((part) => {
        unpacker.expand(textAt + part.place, free, part.size);
        return (free += part.size) - part.size;
    });
    new Uint32Array(buffer, nextAt).set(sections.flatMap((starts) => starts.map((start, i) => places[i] + start)));
    unpacker.interleave(places[texts.length - 1], nextAt, textAt, length);
    return new Uint8Array(buffer, textAt, size);
}
