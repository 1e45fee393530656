import Carom from "carom/matter";
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";

export type Api = typeof Carom;

export const PACKAGE_ROOT = path.dirname(require.resolve("carom/package.json"));

/** The real Matter 0.20, which gives the tests their expected values. */
export const Peer = createRequire(__filename)("matter-js") as Api;

Peer.Common.logLevel = 0;

export const STEP = 1000 / 60;

/** Runs one program on carom and on Matter, from the same random seed and ids. */
export function onBoth<T>(program: (api: Api) => T): [carom: T, matter: T] {
    const from = (api: Api): T => {
        api.Common._seed = api.Common._nextId = 0;
        return program(api);
    };
    return [from(Carom), from(Peer)];
}

export function engineWith(
    api: Api,
    ...members: Extract<Parameters<Api["Composite"]["add"]>[1], { type: string }>[]
): Carom.Engine {
    const engine = api.Engine.create();
    api.Composite.add(engine.world, members);
    return engine;
}

/** Its top is at y = 0. */
export function floor(api: Api = Carom): Carom.Body {
    return api.Bodies.rectangle(0, 50, 20000, 100, { isStatic: true, label: "floor" });
}

export function run(api: Api, engine: Carom.Engine, steps: number, afterEach?: (step: number) => void): void {
    for (let step = 1; step <= steps; step++) {
        api.Engine.update(engine, STEP);
        afterEach?.(step);
    }
}

/** Numbers between two limits, the same ones in every run with the same CAROM_TEST_SALT. */
export function seededRandom(seed: number): (low: number, high: number) => number {
    seed += 7_654_321 * Number(process.env.CAROM_TEST_SALT ?? 0);
    return (low, high) => low + ((seed = (seed * 48271) % 2147483647) / 2147483647) * (high - low);
}

export function assertNear(actual: number, expected: number, tolerance: number, what = "the value"): void {
    assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not within ${tolerance} of ${expected}`);
}

export function assertWithin(percent: number, [actual, expected]: readonly number[], what?: string): void {
    assertNear(actual, expected, (Math.abs(expected) * percent) / 100, what);
}

/** Deep equality, but for rounding in the numbers. */
export function assertAlike(actual: unknown, expected: unknown, where = "result", tolerance = 1e-7): void {
    if (typeof actual === "number" && typeof expected === "number" && Number.isFinite(expected)) {
        assertNear(actual, expected, tolerance * (1 + Math.abs(expected)), where);
    } else if (actual && expected && typeof actual === "object" && typeof expected === "object") {
        assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort(), `the keys of ${where}`);
        for (const [key, value] of Object.entries(expected)) {
            assertAlike(Reflect.get(actual, key), value, `${where}.${key}`, tolerance);
        }
    } else {
        assert.equal(actual, expected, `${where} is ${String(actual)}, not ${String(expected)}`);
    }
}

export function assertSameOnBoth(program: (api: Api) => unknown): void {
    assertAlike(...onBoth(program));
}

export type Random = ReturnType<typeof seededRandom>;

/** The scene is made from the random numbers, and must give Matter's result within a share of it and a slack. */
export function family(name: string, share: number, slack: number, scene: (api: Api, random: Random) => number): void {
    test(name, () => {
        for (let seed = 1; seed <= 12; seed++) {
            const [actual, expected] = onBoth((api) => scene(api, seededRandom(seed * 1_000_003)));
            assertNear(actual, expected, share * Math.abs(expected) + slack, `the result for seed ${seed}`);
        }
    });
}

export function player({ Bodies }: Api, options?: Carom.IBodyDefinition): Carom.Body {
    return Bodies.rectangle(0, -20, 24, 40, { inertia: Infinity, ...options });
}
