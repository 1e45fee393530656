import type { AnyFunction, Loose, LooseFunction, LooseObject } from "./loose";

type Chain = LooseFunction & { _chained?: LooseFunction[] };

/** The functions of the poly-decomp library that Bodies.fromVertices uses when it is given one. */
export interface Decomposer {
    makeCCW(polygon: number[][]): unknown;
    removeCollinearPoints(polygon: number[][], threshold: number): unknown;
    removeDuplicatePoints?(polygon: number[][], precision: number): unknown;
    quickDecomp(polygon: number[][]): number[][][];
}

export function isPlain(value: unknown): value is Record<string, unknown> {
    return typeof value === "object" && value?.constructor === Object;
}

/** Sets one field. When deep, a plain object is merged rather than shared. */
export function mergeField(target: object, key: string, value: unknown, deep = true): void {
    const into = target as Record<string, unknown>;
    if (key !== "__proto__") {
        into[key] =
            deep && isPlain(value) && (!into[key] || isPlain(into[key])) ? merge(into[key] || {}, value) : value;
    }
}

export function merge<T extends object>(target: T, source: unknown, deep = true): T {
    const from = source as Record<string, unknown>;
    for (const key in from) {
        mergeField(target, key, from[key], deep);
    }
    return target;
}

function say(method: "log" | "info" | "warn", upToLevel: number, parts: unknown[]): void {
    if (Common.logLevel > 0 && Common.logLevel <= upToLevel) {
        console[method]("carom:", ...parts);
    }
}

const warned = new Set<string>();

export type Common = object;

export const Common = {
    _baseDelta: 1000 / 60,
    _nextId: 0,
    _seed: 0,
    _decomp: null as Decomposer | null,
    /** 0 is silent, 1 says everything, and 3 leaves out `info`. */
    logLevel: 1,

    /** Takes `extend(target, ...sources)`, which is deep, or `extend(target, deep, ...sources)`. */
    extend<T extends object>(target: T, ...sources: Loose[]): T & LooseObject {
        const deep = sources[0] !== false;
        sources.forEach((source) => merge(target, source, deep));
        return target;
    },

    clone: <T extends object>(object: T, deep?: boolean): T => merge({} as T, object, deep !== false),
    keys: (object: object): string[] => Object.keys(object),
    values: <T>(object: Record<string, T>): T[] => Object.values(object),
    indexOf: <T>(list: ArrayLike<T>, item: T): number => Array.prototype.indexOf.call(list, item),
    map: <T, U>(list: ArrayLike<T>, change: (item: T, index: number) => U): U[] => Array.from(list, change),

    /** Follows a path such as "Body.create", or a slice of it. */
    get: (object: object, path: string, begin?: number, end?: number): Loose =>
        path
            .split(".")
            .slice(begin, end)
            .reduce<unknown>((found, key) => (found as LooseObject)[key], object),

    set<T>(object: object, path: string, value: T, begin?: number, end?: number): T {
        const keys = path.split(".").slice(begin, end);
        (Common.get(object, path, 0, -1) as LooseObject)[keys[keys.length - 1]] = value;
        return value;
    },

    isElement: (value: unknown): value is HTMLElement => Boolean((value as Partial<Node> | null)?.nodeType),
    isArray: (value: unknown): value is Loose[] => Array.isArray(value),
    isFunction: (value: unknown): value is LooseFunction => typeof value === "function",
    isPlainObject: (value: unknown): boolean => isPlain(value),
    isString: (value: unknown): value is string => typeof value === "string",

    clamp: (value: number, min: number, max: number): number => (value < min ? min : value > max ? max : value),
    sign: (value: number): number => (value < 0 ? -1 : 1),
    now: (): number => (typeof performance === "object" ? performance.now() : Date.now()),
    nextId: (): number => Common._nextId++,

    /** Matter's own sequence, so that a scene built from it comes out the same. */
    random(min = 0, max = 1): number {
        Common._seed = (Common._seed * 9301 + 49297) % 233280;
        return min + (Common._seed / 233280) * (max - min);
    },

    choose: <T>(choices: readonly T[]): T => choices[Math.floor(Common.random() * choices.length)],

    shuffle<T>(list: T[]): T[] {
        for (let last = list.length - 1; last > 0; last--) {
            const pick = Math.floor(Common.random() * (last + 1));
            [list[last], list[pick]] = [list[pick], list[last]];
        }
        return list;
    },

    colorToNumber(color: string): number {
        const digits = color.replace("#", "");
        return parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
    },

    log(...parts: unknown[]): void {
        say("log", 3, parts);
    },

    info(...parts: unknown[]): void {
        say("info", 2, parts);
    },

    warn(...parts: unknown[]): void {
        say("warn", 3, parts);
    },

    warnOnce(...parts: unknown[]): void {
        const message = parts.join(" ");
        if (!warned.has(message)) {
            warned.add(message);
            Common.warn(message);
        }
    },

    deprecated(object: unknown, name: PropertyKey, warning: string): void {
        Common.chainPathBefore(object as object, String(name), () => {
            Common.warnOnce("deprecated:", warning);
        });
    },

    /** Orders the nodes so that each comes after those it lists. */
    topologicalSort(graph: Partial<Record<string, string[]>>): string[] {
        const seen = new Set<string>();
        const order: string[] = [];
        const visit = (node: string): void => {
            if (!seen.has(node)) {
                seen.add(node);
                graph[node]?.forEach(visit);
                order.push(node);
            }
        };
        Object.keys(graph).forEach(visit);
        return order;
    },

    /** Calls each function with the same arguments, and with the last result so far as `this`. */
    chain(...functions: Chain[]): LooseFunction {
        const links = functions.flatMap((link) => link._chained ?? [link]);
        const chain: Chain = (...parameters: unknown[]) =>
            links.reduce<unknown>((last, link) => {
                const result: unknown = link.apply(last, parameters);
                return result === undefined ? last : result;
            }, undefined);
        chain._chained = links;
        return chain;
    },

    chainPathBefore: (base: object, path: string, before: Chain | AnyFunction): LooseFunction =>
        Common.set(base, path, Common.chain(before as Chain, Common.get(base, path) as Chain)),

    chainPathAfter: (base: object, path: string, after: Chain | AnyFunction): LooseFunction =>
        Common.set(base, path, Common.chain(Common.get(base, path) as Chain, after as Chain)),

    setDecomp(decomposer: Loose): void {
        Common._decomp = decomposer as Decomposer | null;
    },

    getDecomp: (): Decomposer | undefined => Common._decomp ?? (globalThis as { decomp?: Decomposer }).decomp,
};
