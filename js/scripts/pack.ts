// The module as printable text, for a script. Base64 gzips a third larger than the bytes, and to inflate them
// would be most of the time to load. Here each of the commonest bytes or runs of bytes is one character
// and each other is two, which gzips better than the bytes do.
//
// Each common kind of operand has a text of its own, by the instruction that it belongs to and the one that follows.
// The opcodes then repeat far more, and all gzips a sixth smaller. native/unpack.cpp reads it back.
import type { PackedModule } from "../src/wasm/packed";

const FIRST = "#".charCodeAt(0);
/** How many characters stand for a number by themselves. The three after them each begin a pair. */
const SINGLES = 88;
/** More would shorten the text, but hide repeats from gzip. */
const PHRASES = 296;
const LONGEST_PHRASE = 12;
/** A rarer phrase hides more from gzip than it saves. */
const FEWEST_USES = 200;
/** The module is cut into this many, which are put together side by side. */
const SECTIONS = 4;

const VECTOR_SIZE = 16;

/** What a byte is. The bytes of a literal count down to `Literal`, which is the role of its last. */
const Role = {
    Opcode: 0,
    VectorOpcode: 1,
    Local: 2,
    Constant: 3,
    Callee: 4,
    Alignment: 5,
    Offset: 6,
    VectorAlignment: 7,
    VectorOffset: 8,
    Other: 9,
    Literal: 10,
} as const;
const ROLES = Array.from({ length: Role.Literal + VECTOR_SIZE }, (_, role) => role);

const Text = {
    Opcodes: 0,
    Pointers: 1,
    Locals: 2,
    Addends: 3,
    Factors: 4,
    Constants: 5,
    Callees: 6,
    Alignments: 7,
    Offsets: 8,
    VectorOffsets: 9,
    Literals: 10,
} as const;

function within(value: number, first: number, last: number): boolean {
    return value >= first && value <= last;
}

/** `next` is the following byte of the opcodes' text. */
function textFor(role: number, next: number): number {
    switch (role) {
        case Role.Opcode:
        case Role.VectorOpcode:
        case Role.Other:
            return Text.Opcodes;
        case Role.Local:
            return within(next, 0x28, 0x35) ? Text.Pointers : Text.Locals;
        case Role.Constant:
            return within(next, 0x6a, 0x6b) ? Text.Addends : within(next, 0x6c, 0x78) ? Text.Factors : Text.Constants;
        case Role.Callee:
            return Text.Callees;
        case Role.Alignment:
        case Role.VectorAlignment:
            return Text.Alignments;
        case Role.Offset:
            return Text.Offsets;
        case Role.VectorOffset:
            return Text.VectorOffsets;
        default:
            return Text.Literals;
    }
}

function literalOf(size: number): number {
    return Role.Literal + size - 1;
}

function roleAfterOpcode(opcode: number): number {
    const isBetween = (first: number, last: number): boolean => within(opcode, first, last);
    if (isBetween(0x20, 0x22)) {
        return Role.Local;
    }
    if (isBetween(0x28, 0x3e)) {
        return Role.Alignment;
    }
    if (isBetween(0x41, 0x42)) {
        // A 64-bit constant is mostly two floats, unlike any small number.
        return opcode === 0x41 ? Role.Constant : Role.Other;
    }
    if (isBetween(0x43, 0x44)) {
        return literalOf(opcode === 0x43 ? 4 : 8);
    }
    if (isBetween(0x02, 0x04) || isBetween(0x0c, 0x0d) || isBetween(0x23, 0x24) || opcode === 0xfc) {
        return Role.Other;
    }
    return opcode === 0x10 ? Role.Callee : opcode === 0xfd ? Role.VectorOpcode : Role.Opcode;
}

/** A wrong guess, as in the module's data, costs only some compression. */
function roleAfter(role: number, byte: number): number {
    const continues = byte >= 0x80;
    switch (role) {
        case Role.Opcode:
            return roleAfterOpcode(byte);
        case Role.VectorOpcode:
            if (byte <= 0x0d) {
                return byte <= 0x0b ? Role.VectorAlignment : literalOf(VECTOR_SIZE);
            }
            return continues ? Role.Other : Role.Opcode;
        case Role.Alignment:
            return Role.Offset;
        case Role.VectorAlignment:
            return Role.VectorOffset;
        case Role.Literal:
            return Role.Opcode;
        default:
            return role > Role.Literal ? role - 1 : continues ? role : Role.Opcode;
    }
}

function codeOf(rank: number): string {
    // A script would spell a backslash with two.
    const last = String.fromCharCode(FIRST + (rank % SINGLES)).replace("\\", "~");
    return rank < SINGLES ? last : String.fromCharCode(FIRST + SINGLES - 1 + Math.floor(rank / SINGLES)) + last;
}

/** A list of bytes, as indices into its own dictionary of phrases. */
interface Phrased {
    phrases: number[][];
    indices: number[];
}

/** Byte-pair encoding (Gage, 1994): the commonest two neighbours become one phrase, again and again. */
function phrased(list: readonly number[]): Phrased {
    const phrases = Array.from({ length: 256 }, (_, byte) => [byte]);
    let indices = [...list];
    while (phrases.length < PHRASES) {
        const counts = new Uint32Array(PHRASES * PHRASES);
        for (let i = 1; i < indices.length; i++) {
            const fits = phrases[indices[i - 1]].length + phrases[indices[i]].length <= LONGEST_PHRASE;
            counts[indices[i - 1] * PHRASES + indices[i]] += fits ? 1 : 0;
        }
        const best = counts.indexOf(counts.reduce((most, count) => Math.max(most, count)));
        if (counts[best] < FEWEST_USES) {
            break;
        }
        const [first, second] = [Math.floor(best / PHRASES), best % PHRASES];
        const joined: number[] = [];
        for (let i = 0; i < indices.length; i++) {
            const matches = indices[i] === first && indices[i + 1] === second;
            joined.push(matches ? phrases.length : indices[i]);
            i += matches ? 1 : 0;
        }
        phrases.push([...phrases[first], ...phrases[second]]);
        indices = joined;
    }
    return { phrases: Array.from({ length: PHRASES }, (_, index) => phrases.at(index) ?? []), indices };
}

/** The phrases from the commonest down, each after its length, and then the ranks. One that is not used is empty. */
function textOf({ phrases, indices }: Phrased): string {
    const counts = new Array<number>(PHRASES).fill(0);
    indices.forEach((index) => counts[index]++);
    const ranked = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
    const dictionary = ranked.flatMap((index) =>
        counts[index] > 0 ? [phrases[index].length, ...phrases[index]] : [0],
    );
    return [...dictionary, ...indices.map((index) => ranked.indexOf(index))].map(codeOf).join("");
}

/** The role of each byte of a section. */
function rolesOf(section: Uint8Array): number[] {
    const roles: number[] = [Role.Opcode];
    section.forEach((byte, i) => roles.push(roleAfter(roles[i], byte)));
    return roles;
}

export function packModule(bytes: Uint8Array, unpacker: Uint8Array): PackedModule {
    const length = Math.ceil(bytes.length / SECTIONS);
    const padded = new Uint8Array(SECTIONS * length);
    padded.set(bytes);
    const roles = Array.from({ length: SECTIONS }, (_, section) =>
        rolesOf(padded.subarray(section * length, (section + 1) * length)).slice(0, length),
    ).flat();
    // The last operand needs something to follow it too.
    const opcodes = [...padded.filter((_, i) => textFor(roles[i], 0) === Text.Opcodes), 0];
    const lists = Object.values(Text).map((): number[] => []);
    const sections: number[][] = [];
    padded.forEach((byte, i) => {
        if (i % length === 0) {
            sections.push(lists.map((list) => list.length));
        }
        lists[textFor(roles[i], opcodes[lists[Text.Opcodes].length])].push(byte);
    });
    lists[Text.Opcodes] = opcodes;
    const tables = ROLES.flatMap((role) =>
        [roleAfter, textFor].flatMap((rule) => Array.from({ length: 256 }, (_, byte) => rule(role, byte))),
    );
    let text = "";
    const texts = [...lists, tables].map((list) => {
        const place = text.length;
        text += textOf(phrased(list));
        return { place, size: list.length };
    });
    return { unpacker: [...unpacker], text, texts, sections, size: bytes.length };
}
