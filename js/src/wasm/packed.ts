// The engine as the script holds it: text from scripts/pack.ts, and the small module of native/unpack.cpp.

export interface PackedModule {
    unpacker: number[];
    text: string;
    /** Where each role's characters start in the text, and how many bytes they stand for. */
    roles: { place: number; size: number }[];
    /** For each section and role, how many of those bytes belong to earlier sections. */
    sections: number[][];
    size: number;
}

interface Unpacker {
    memory: WebAssembly.Memory;
    expand(text: number, bytes: number, size: number): void;
    interleave(roles: number, next: number, bytes: number, length: number): void;
}

/** scripts/build.ts fills this in. */
declare const CAROM_WASM: PackedModule;

const PAGE_SIZE = 65536;

export function unpackerBytes(): Uint8Array<ArrayBuffer> {
    return Uint8Array.from(CAROM_WASM.unpacker);
}

/**
 * The memory holds the address at which each section reads each role, the text and the roles' bytes. The engine then
 * takes the place of the roles' texts, since a page of memory is slow the first time that it is touched.
 */
export function engineBytes({ exports }: WebAssembly.Instance): Uint8Array<ArrayBuffer> {
    const { text, roles, sections, size } = CAROM_WASM;
    const unpacker = exports as unknown as Unpacker;
    const length = Math.ceil(size / sections.length);
    const nextAt = unpacker.memory.buffer.byteLength;
    const textAt = nextAt + 4 * sections.length * roles.length;
    unpacker.memory.grow(Math.ceil((text.length + 2 * size) / PAGE_SIZE) + 1);
    const { buffer } = unpacker.memory;
    new TextEncoder().encodeInto(text, new Uint8Array(buffer, textAt));
    const next = new Uint32Array(buffer, nextAt);
    const engineAt = textAt + roles[0].place;
    let free = Math.max(textAt + text.length, engineAt + length * sections.length);
    roles.forEach((role, index) => {
        unpacker.expand(textAt + role.place, free, role.size);
        sections.forEach((starts, section) => (next[section * roles.length + index] = free + starts[index]));
        free += role.size;
    });
    unpacker.interleave(textAt, nextAt, engineAt, length);
    return new Uint8Array(buffer, engineAt, size);
}
