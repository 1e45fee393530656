// A tape as bytes: how many numbers there are, the numbers, and then JSON for its values and the objects behind them.
import { Common, isPlain, merge } from "../core/common";
import { Body } from "../model/body";
import { Composite, everything, type World } from "../model/composite";
import { LivePair } from "../simulation/live-pair";
import { Tape } from "../simulation/tape";

type Fields = Record<string, unknown>;

/** `[3]` is object 3, `["NaN"]` a number that JSON lacks, and `[]` undefined. */
type Value = string | number | boolean | null | [(number | string)?];

/** An array or a plain object. A member of a world has its `type`, and only those fields that are not on the tape. */
type Node = Value[] | { type?: string; fields: Record<string, Value> };

interface Document {
    nextId: number;
    values: Value[];
    nodes: Node[];
}

const MEMBER_TYPES = ["body", "constraint", "joint", "composite"];
const ALWAYS_PACKED = ["id", "label", "render", "plugin"];

/** A program's own data is left out if it is nested deeper, as anything circular is. */
const DEEPEST_DATA = 16;

function typeOf(value: unknown): string | undefined {
    const { type, id } = Object(value) as Fields;
    return id !== undefined && MEMBER_TYPES.includes(type as string) ? (type as string) : undefined;
}

/** Without a trace: Matter's ids and random colours go on as they would have. */
function blank(type: string): Fields {
    const { _nextId, _seed } = Common;
    const member = type === "body" ? Body.create() : type === "composite" ? Composite.create() : { type };
    Object.assign(Common, { _nextId, _seed });
    return member as Fields;
}

function isData(value: unknown, ancestors: unknown[] = []): boolean {
    if (typeof value !== "object" || value === null) {
        return typeof value !== "function" && typeof value !== "symbol" && typeof value !== "bigint";
    }
    const inside = [...ancestors, value];
    return (
        (Array.isArray(value) || (isPlain(value) && !typeOf(value))) &&
        ancestors.length < DEEPEST_DATA &&
        !ancestors.includes(value) &&
        Object.values(value).every((inner) => isData(inner, inside))
    );
}

/** The names of a member's fields that the tape holds, or that are not to be saved at all. */
function namesLeftOut(type: string): Set<string> {
    return new Set([...Object.keys(blank(type)), "events"].filter((name) => !ALWAYS_PACKED.includes(name)));
}

export function packTape(numbers: Float64Array, values: readonly unknown[], nextId: number): Uint8Array {
    const nodes: Node[] = [];
    const indices = new Map<unknown, number>();
    const leftOut = new Map(MEMBER_TYPES.map((type) => [type, namesLeftOut(type)]));
    const packObject = (object: Fields): Node => {
        const type = typeOf(object);
        const skipped = type ? leftOut.get(type) : undefined;
        const fields: Record<string, Value> = {};
        for (const name of Object.keys(object)) {
            if (skipped ? !skipped.has(name) && isData(object[name]) : typeof object[name] !== "function") {
                fields[name] = pack(object[name]);
            }
        }
        return { type, fields };
    };
    const pack = (value: unknown): Value => {
        if (typeof value === "number" && (!Number.isFinite(value) || Object.is(value, -0))) {
            return [value === 0 ? "-0" : String(value)];
        }
        if (typeof value !== "object" || value === null) {
            return value === undefined ? [] : (value as Value);
        }
        if (value instanceof LivePair) {
            return [];
        }
        let index = indices.get(value);
        if (index === undefined) {
            indices.set(value, (index = nodes.push([]) - 1));
            nodes[index] = Array.isArray(value) ? Array.from(value, pack) : packObject(value as Fields);
        }
        return [index];
    };
    const document: Document = { nextId, values: values.map(pack), nodes };
    const text = new TextEncoder().encode(JSON.stringify(document));
    const bytes = new Uint8Array(8 * (1 + numbers.length) + text.length);
    const head = new Float64Array(bytes.buffer, 0, 1 + numbers.length);
    head[0] = numbers.length;
    head.set(numbers, 1);
    bytes.set(text, head.byteLength);
    return bytes;
}

/** A member of the world that has the type and the id of one in the bytes is used again, so references to it hold. */
export function unpackTape(bytes: Uint8Array<ArrayBuffer>, world: World): Tape {
    const numbers = new Float64Array(bytes.buffer, 8, new Float64Array(bytes.buffer, 0, 1)[0]);
    const { nextId, values, nodes } = JSON.parse(
        new TextDecoder().decode(bytes.subarray(8 + numbers.byteLength)),
    ) as Document;
    const members = [...everything(world), ...Composite.allBodies(world).flatMap(({ parts }) => parts)];
    const present = new Map(members.map((member) => [`${member.type} ${member.id}`, member as unknown as Fields]));
    const claim = (type: string, id: Value): Fields => {
        const key = `${type} ${String(id)}`;
        const member = present.get(key) ?? blank(type);
        present.delete(key);
        return member;
    };
    // The first object on a tape is its world.
    const objects = nodes.map((node, index) =>
        Array.isArray(node) ? [] : index === 0 ? world : node.type ? claim(node.type, node.fields.id) : {},
    );
    const unpack = (value: Value): unknown => {
        if (!Array.isArray(value)) {
            return value;
        }
        const [key] = value;
        return typeof key === "number" ? objects[key] : key && Number(key);
    };
    const fieldsOf = (node: Node): Fields =>
        Object.fromEntries(
            Object.entries(Array.isArray(node) ? node : node.fields).map(([name, value]) => [name, unpack(value)]),
        );
    // Members come last, because their data is merged into what they have, and must be whole by then.
    for (const isMember of [false, true]) {
        nodes.forEach((node, index) => {
            if ("type" in node === isMember) {
                merge(objects[index], fieldsOf(node), isMember);
            }
        });
    }
    Common._nextId = Math.max(Common._nextId, nextId);
    return new Tape(numbers, values.map(unpack));
}
