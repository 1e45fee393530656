// The module as printable text, for a script. Base64 gzips a third larger than the bytes, and to inflate them in
// JavaScript would be most of the time to load. Here each of the commonest bytes is one character and each other is
// two, which gzips as well as the bytes do. The text starts with every byte in order of how common it is.
//
// The commonest operands are kept apart from the rest, which then repeats far more, and gzips an eighth smaller.

const FIRST = "#".charCodeAt(0);
/** How many characters stand for a byte by themselves. The two after them each begin a pair. */
const SINGLES = 88;

function codeOf(rank: number): string {
    const last = String.fromCharCode(FIRST + (rank % SINGLES));
    return rank < SINGLES ? last : String.fromCharCode(FIRST + SINGLES - 1 + Math.floor(rank / SINGLES)) + last;
}

function toText(bytes: Uint8Array): string {
    const counts = new Array<number>(256).fill(0);
    bytes.forEach((byte) => counts[byte]++);
    const ranked = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
    const codes = counts.map((_, byte) => codeOf(ranked.indexOf(byte)));
    return ranked.map(codeOf).join("") + Array.from(bytes, (byte) => codes[byte]).join("");
}

/** Writes up to `most` bytes over the start of the characters. Returns the next character, and how many bytes. */
function decode(data: Uint8Array, ranked: Uint8Array, from: number, most: number): [next: number, count: number] {
    let [next, count] = [from, 0];
    while (count < most && next < data.length) {
        const code = data[next++] - FIRST;
        data[count++] = ranked[code < SINGLES ? code : (code - SINGLES + 1) * SINGLES + data[next++] - FIRST];
    }
    return [next, count];
}

function fromText(text: string): Uint8Array<ArrayBuffer> {
    const data = new TextEncoder().encode(text);
    const unranked = Uint8Array.from({ length: 256 }, (_, byte) => byte);
    const [next] = decode(data, unranked, 0, 256);
    return data.subarray(0, decode(data, data.slice(0, 256), next, data.length)[1]);
}

/** A byte of data that looks like one of these opcodes does no harm. */
const OPERANDS = [
    { first: 0x20, last: 0x22, size: 1 }, // The number of a local variable.
    { first: 0x28, last: 0x3e, size: 2 }, // The alignment and the offset of a load or a store.
    { first: 0x41, last: 0x41, size: 1 }, // A constant.
];

/** For each byte, which kind of operand follows it, or -1. */
const KINDS = Int8Array.from({ length: 256 }, (_, byte) =>
    OPERANDS.findIndex(({ first, last }) => byte >= first && byte <= last),
);

export interface PackedModule {
    size: number;
    rest: string;
    operands: string[];
}

export function packModule(bytes: Uint8Array): PackedModule {
    const rest: number[] = [];
    const operands = OPERANDS.map((): number[] => []);
    for (let i = 0; i < bytes.length;) {
        rest.push(bytes[i]);
        const kind = KINDS[bytes[i++]];
        if (kind >= 0) {
            operands[kind].push(...bytes.subarray(i, (i += OPERANDS[kind].size)));
        }
    }
    const text = (list: number[]): string => toText(Uint8Array.from(list));
    return { size: bytes.length, rest: text(rest), operands: operands.map(text) };
}

export function unpackModule(packed: PackedModule): Uint8Array<ArrayBuffer> {
    const rest = fromText(packed.rest);
    const operands = packed.operands.map((text, kind) => ({
        list: fromText(text),
        next: 0,
        size: OPERANDS[kind].size,
    }));
    const bytes = new Uint8Array(packed.size);
    for (let i = 0, out = 0; i < rest.length; i++) {
        const kind = KINDS[(bytes[out++] = rest[i])];
        if (kind >= 0) {
            const from = operands[kind];
            for (let left = from.size; left > 0; left--) {
                bytes[out++] = from.list[from.next++];
            }
        }
    }
    return bytes;
}
