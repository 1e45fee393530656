import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Api, assertNear, assertSameOnBoth, engineWith, floor, onBoth, run, seededRandom, STEP } from "./support";

const { Bodies, Body, Composite, Engine, Events, Sleeping } = Carom;

const KINDS = ["collisionStart", "collisionActive", "collisionEnd"] as const;

/** For each pair, its starts and ends with their steps. It checks that collisionActive fills the steps between. */
function record(api: Api, engine: Carom.Engine): Map<string, [kind: string, step: number][]> {
    const log = new Map<string, [string, number][]>();
    const lastHeard = new Map<string, number>();
    for (const kind of KINDS) {
        api.Events.on(engine, kind, ({ pairs, timestamp }) => {
            const step = Math.round(timestamp / STEP);
            for (const { bodyA, bodyB } of pairs) {
                const name = `${bodyA.label} and ${bodyB.label}`;
                assert.ok(
                    kind === "collisionStart" || lastHeard.get(name) === step - 1,
                    `${kind} of ${name} follows a gap`,
                );
                lastHeard.set(name, step);
                log.set(name, [
                    ...(log.get(name) ?? []),
                    ...(kind === "collisionActive" ? [] : [[kind, step] as [string, number]]),
                ]);
            }
        });
    }
    return log;
}

const crate = (api: Api, options: Carom.IBodyDefinition = {}): Carom.Body =>
    api.Bodies.rectangle(0, -150, 40, 40, { label: "crate", ...options });
const zone = (api: Api): Carom.Body =>
    api.Bodies.rectangle(0, -80, 200, 30, { isStatic: true, isSensor: true, label: "zone" });

/** Each returns its bodies, and what to do after step 60. */
const STORIES: Record<string, (api: Api) => [Carom.Body[], ((engine: Carom.Engine) => unknown)?]> = {
    "a fall through a sensor": (api) => [[floor(api), zone(api), crate(api)]],
    "a bounce": (api) => [[floor(api), api.Bodies.circle(0, -400, 30, { restitution: 0.9, label: "ball" })]],
    "a removal": (api) => {
        const body = crate(api);
        return [[floor(api), body], (engine) => api.Composite.remove(engine.world, body)];
    },
    "a change of mask": (api) => {
        const body = crate(api);
        return [[floor(api), body], () => (body.collisionFilter.mask = 0)];
    },
    "a jump": (api) => {
        const body = crate(api);
        return [
            [floor(api), body],
            () => {
                api.Body.setVelocity(body, { x: 0, y: -12 });
            },
        ];
    },
    "a sensor that is filtered out": (api) => [
        [floor(api), Object.assign(zone(api), { collisionFilter: { category: 2, mask: 0, group: 0 } }), crate(api)],
    ],
    "a compound with a foot sensor": (api) => {
        const foot = api.Bodies.rectangle(0, -125, 20, 10, { isSensor: true, label: "foot" });
        return [[floor(api), api.Body.create({ parts: [crate(api), foot], inertia: Infinity })]];
    },
};

for (const [name, tell] of Object.entries(STORIES)) {
    test(`${name} gives Matter's events, within one step`, () => {
        const [actual, expected] = onBoth((api) => {
            const [bodies, twist] = tell(api);
            const engine = engineWith(api, ...bodies);
            const log = record(api, engine);
            run(api, engine, 100, (step) => step === 60 && twist?.(engine));
            return log;
        });
        assert.ok(expected.size > 0);
        assert.deepEqual([...actual.keys()].sort(), [...expected.keys()].sort());
        for (const [pair, events] of expected) {
            const heard = actual.get(pair) ?? [];
            assert.deepEqual(
                heard.map(([kind]) => kind),
                events.map(([kind]) => kind),
                pair,
            );
            events.forEach(([kind, step], i) => {
                assertNear(heard[i][1], step, 1, `the step of ${kind} for ${pair}`);
            });
        }
    });
}

test("a body leaves a sensor in the same update as in Matter, and can be put straight back", () => {
    const random = seededRandom(5);
    for (let i = 0; i < 30; i++) {
        const velocity = { x: random(-9, 9), y: random(-9, -2) };
        const [spin, putBack] = [random(-0.1, 0.1), i % 2 === 0];
        assertSameOnBoth((api) => {
            const body = api.Bodies.polygon(0, -80, 3 + (i % 4), 14, { label: "body" });
            const engine = engineWith(api, zone(api), body);
            engine.gravity.y = 0;
            api.Body.setVelocity(body, velocity);
            api.Body.setAngularVelocity(body, spin);
            api.Events.on(engine, "collisionEnd", () => {
                api.Body.setPosition(body, putBack ? { x: 0, y: -80 } : body.position);
            });
            const log = record(api, engine);
            run(api, engine, 40);
            return [...log];
        });
    }
});

test("pairs that start in one step come in one event, before the solver, described as in Matter", () => {
    const [actual, expected] = onBoth((api) => {
        const engine = engineWith(api, floor(api), crate(api), crate(api, { position: { x: 100, y: -150 } }));
        const seen: { count: number; id: string; normal: number; speed: number; points: number }[] = [];
        api.Events.on(engine, "collisionStart", ({ pairs }) => {
            const { id, collision, bodyB, contactCount } = pairs[0];
            seen.push({
                count: pairs.length,
                id,
                normal: collision.normal.y,
                speed: bodyB.velocity.y,
                points: contactCount,
            });
        });
        run(api, engine, 60);
        return seen;
    });
    assertNear(actual[0].speed, expected[0].speed, 0.5);
    assert.deepEqual(actual, [{ ...expected[0], speed: actual[0].speed }]);
});

test("a ball bounces off a brick that its handler removes", () => {
    assertSameOnBoth((api) => {
        const [brick, ball] = [floor(api), api.Bodies.circle(0, -100, 30, { restitution: 0.8 })];
        const engine = engineWith(api, brick, ball);
        let [ends, rose] = [0, false];
        api.Events.on(engine, "collisionStart", () => api.Composite.remove(engine.world, brick));
        api.Events.on(engine, "collisionEnd", () => ends++);
        run(api, engine, 90, () => (rose ||= ball.velocity.y < -2));
        return { ends, rose, fellThrough: ball.position.y > 100 };
    });
});

test("a handler can let a pair pass, launch a body, move it or pin it", () => {
    const handlers: ((api: Api, pair: Carom.Pair) => unknown)[] = [
        (_, pair) => (pair.isSensor = true),
        ({ Body }, pair) => {
            Body.setVelocity(pair.bodyB, { x: 0, y: -25 });
        },
        ({ Body }, pair) => {
            Body.setPosition(pair.bodyB, { x: 0, y: -2000 });
        },
        ({ Body }, pair) => {
            Body.setStatic(pair.bodyB, true);
        },
    ];
    for (const handler of handlers) {
        const [actual, expected] = onBoth((api) => {
            const [ground, body] = [floor(api), crate(api)];
            const engine = engineWith(api, ground, body);
            api.Events.on(engine, "collisionStart", ({ pairs }) => handler(api, pairs[0]));
            run(api, engine, 80);
            return body.position.y;
        });
        assertNear(actual, expected, 10 + 0.03 * Math.abs(expected), handler.toString());
    }
});

test("a listener that comes late hears no start for what already touches, and does hear its end", () => {
    assertSameOnBoth((api) => {
        const body = crate(api);
        const engine = engineWith(
            api,
            floor(api),
            body,
            api.Bodies.circle(0, -20, 9, { isStatic: true, isSensor: true }),
        );
        run(api, engine, 90);
        const heard: string[] = [];
        api.Events.on(engine, "collisionStart collisionEnd", ({ name, pairs }) =>
            heard.push(`${name} ${(pairs as unknown[]).length}`),
        );
        run(api, engine, 5);
        const touching = engine.pairs.list.length;
        api.Body.setPosition(body, { x: 0, y: -500 });
        run(api, engine, 5);
        return { heard, touching, after: Object.keys(engine.pairs.table) };
    });
});

test("listening does not change the motion", () => {
    const [quiet, heard] = [false, true].map((listen) => {
        const pile = Carom.Composites.stack(0, -400, 5, 8, 1, 1, (x, y, column) =>
            Bodies.polygon(x, y, 2 + column, 20, { restitution: 0.3 }),
        );
        const engine = engineWith(Carom, floor(), pile);
        const log = listen ? record(Carom, engine) : null;
        pile.bodies.forEach((body, i) => (body.label = String(i)));
        run(Carom, engine, 150);
        assert.ok(!log || log.size > 40);
        return Engine.hash(engine);
    });
    assert.equal(heard, quiet);
});

test("every callback can read bodies and ask queries", () => {
    const [ground, ball] = [floor(), Bodies.circle(0, -100, 10)];
    const engine = engineWith(Carom, ground, ball);
    const speeds = new Map<string, number>();
    Events.on(engine, ["beforeUpdate", "beforeSolve", ...KINDS, "afterUpdate"].join(" "), ({ name }) => {
        speeds.set(name, Math.max(speeds.get(name) ?? 0, ball.velocity.y));
        assert.equal(Carom.Query.raycast(engine, { x: 50, y: -50 }, { x: 50, y: 50 })[0].body, ground);
        assert.equal(Carom.Query.ray([ball], { x: 0, y: -500 }, { x: 0, y: 50 }).length, 1);
    });
    run(Carom, engine, 60);
    Body.setVelocity(ball, { x: 0, y: -5 });
    run(Carom, engine, 5);
    assert.equal(speeds.size, 6);
    assertNear(speeds.get("collisionStart") ?? 0, 6.2, 0.5, "the speed of a fall of 90 pixels");
});

test("a handler that throws lets the step finish, and the engine goes on", () => {
    const body = crate(Carom);
    const engine = engineWith(Carom, floor(), body);
    Events.on(engine, "collisionStart", () => Engine.update(engine));
    assert.throws(() => {
        run(Carom, engine, 60);
    }, /Engine.update cannot be called from a collision handler/);
    run(Carom, engine, 60);
    assertNear(body.position.y, -20, 0.5);
});

test("a handler can clear the world and the engine", () => {
    const engine = engineWith(Carom, floor(), crate(Carom));
    const next = Bodies.circle(0, 0, 5, { frictionAir: 0 });
    Events.on(engine, "collisionStart", () => {
        Composite.clear(engine.world, false);
        Engine.clear(engine);
        Composite.add(engine.world, next);
    });
    run(Carom, engine, 90);
    assert.ok(next.position.y > 400);
});

test("sleep has its own events, ends no pair, and ends when the support goes", () => {
    const [ground, body, restless] = [
        floor(),
        crate(Carom),
        Bodies.rectangle(200, -20, 40, 40, { sleepThreshold: Infinity }),
    ];
    const engine = engineWith(Carom, ground, body, restless);
    engine.enableSleeping = true;
    const heard: string[] = [];
    for (const source of [body, restless, engine]) {
        Events.on(source, "sleepStart sleepEnd collisionEnd", ({ name }) => heard.push(name));
    }
    run(Carom, engine, 200);
    assert.deepEqual([heard, body.isSleeping, restless.isSleeping], [["sleepStart"], true, false]);
    Composite.remove(engine.world, ground);
    run(Carom, engine, 30);
    assert.deepEqual(heard.sort(), ["collisionEnd", "sleepEnd", "sleepStart"]);
    assert.ok(body.position.y > 50);
});

test("a body that is put to sleep holds still until it is woken", () => {
    for (const enableSleeping of [false, true]) {
        const body = crate(Carom, { isSleeping: true });
        const engine = Object.assign(engineWith(Carom, body), { enableSleeping });
        run(Carom, engine, 30);
        const asleepAt = body.position.y;
        assert.equal(asleepAt, -150);
        Sleeping.set(body, false);
        run(Carom, engine, 30);
        assert.ok(body.position.y > -50);
    }
});

test("Events, Composite, Runner and plugins call back as Matter's do", () => {
    assertSameOnBoth((api) => {
        const heard: string[] = [];
        const note = ({ name }: { name: string }): number => heard.push(name);
        const [engine, runner, body] = [api.Engine.create(), api.Runner.create(), crate(api)];
        api.Common.logLevel = 0;
        const base = {
            name: "base",
            version: "1.2.0",
            install: () => api.after("Engine.update", () => void heard.push("plugin")),
        };
        api.use({
            name: "top",
            version: "1.0.0",
            for: "matter-js@^0.20.0",
            uses: [base, "base@^1.1.0"],
            install: () => heard.push("top"),
        });
        api.Events.on(engine.world, "beforeAdd afterAdd beforeRemove afterRemove", note);
        api.Events.on(engine, "beforeUpdate beforeSolve afterUpdate", note);
        api.Events.on(runner, "beforeTick tick afterTick", note);
        api.Composite.add(engine.world, body);
        Object.assign(runner, { maxFrameTime: 1e4, maxUpdates: 2, frameDeltaSmoothing: false });
        for (let frame = 1; frame <= 12; frame++) {
            api.Runner.tick(runner, engine, frame * 10);
            api.Events.off(frame === 6 ? engine : {}, frame === 6 ? note : undefined);
        }
        api.Composite.remove(engine.world, body);
        return { heard, used: api.used, time: engine.timing.timestamp };
    });
});
