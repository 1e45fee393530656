// The module as printable text, for a script. Base64 gzips a third larger than the bytes, and to inflate them
// would be most of the time to load. Here each of the commonest bytes is one character and each other is
// two, which gzips as well as the bytes do.
//
// Each common kind of operand has a text of its own. The opcodes then repeat far more, and all gzips a sixth smaller.
// native/unpack.cpp reads it back.
import type { PackedModule } from "../src/wasm/packed";

const FIRST = "#".charCodeAt(0);
/** How many characters stand for a byte by themselves. The two after them each begin a pair. */
const SINGLES = 88;

/** What a byte is. Those up to `Opcode` each have a text, and the others share the opcodes'. */
const enum Role {
    Local,
    Offset,
    Constant,
    Callee,
    Opcode,
    VectorOpcode,
    Alignment,
    Other,
    Count,
}

function roleAfterOpcode(opcode: number): Role {
    const isBetween = (first: number, last: number): boolean => opcode >= first && opcode <= last;
    if (isBetween(0x20, 0x22)) {
        return Role.Local;
    }
    if (isBetween(0x28, 0x3e)) {
        return Role.Alignment;
    }
    if (isBetween(0x41, 0x42)) {
        return Role.Constant;
    }
    if (isBetween(0x02, 0x04) || isBetween(0x0c, 0x0d)) {
        return Role.Other;
    }
    return opcode === 0x10 ? Role.Callee : opcode === 0xfd ? Role.VectorOpcode : Role.Opcode;
}

/** A wrong guess, as in the module's data, costs only some compression. */
function roleAfter(role: Role, byte: number): Role {
    const continues = byte >= 0x80;
    switch (role) {
        case Role.Opcode:
            return roleAfterOpcode(byte);
        case Role.VectorOpcode:
            return byte <= 0x0b ? Role.Alignment : continues ? Role.Other : Role.Opcode;
        case Role.Alignment:
            return Role.Offset;
        default:
            return continues ? role : Role.Opcode;
    }
}

function codeOf(rank: number): string {
    const last = String.fromCharCode(FIRST + (rank % SINGLES));
    return rank < SINGLES ? last : String.fromCharCode(FIRST + SINGLES - 1 + Math.floor(rank / SINGLES)) + last;
}

function rankedBytes(list: readonly number[]): number[] {
    const counts = new Array<number>(256).fill(0);
    list.forEach((byte) => counts[byte]++);
    return [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
}

/** For each role and rank, two characters: the byte, and above it the next byte's role. */
function meaningsOf(alphabets: readonly number[][]): string {
    let text = "";
    for (let role = Role.Local; role < Role.Count; role++) {
        for (const byte of alphabets[Math.min(role, Role.Opcode)]) {
            const meaning = (roleAfter(role, byte) << 8) | byte;
            text += codeOf(Math.floor(meaning / SINGLES)) + codeOf(meaning % SINGLES);
        }
    }
    return text;
}

export function packModule(bytes: Uint8Array, unpacker: Uint8Array): PackedModule {
    const lists = Array.from({ length: Role.Opcode + 1 }, (): number[] => []);
    let role = Role.Opcode;
    for (const byte of bytes) {
        lists[Math.min(role, Role.Opcode)].push(byte);
        role = roleAfter(role, byte);
    }
    const alphabets = lists.map(rankedBytes);
    let text = meaningsOf(alphabets);
    const places = lists.map((list, i) => {
        const place = text.length;
        text += list.map((byte) => codeOf(alphabets[i].indexOf(byte))).join("");
        return place;
    });
    return { unpacker: [...unpacker], text, places, size: bytes.length };
}
