// Habits of real programs, which must give what they give on Matter 0.20.
import { reactive } from "@vue/reactivity";
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Api, assertAlike, assertNear, engineWith, floor, onBoth, run } from "./support";

const box = (api: Api, options?: Carom.IBodyDefinition): Carom.Body => api.Bodies.rectangle(0, -100, 40, 40, options);

function runAlone(api: Api, body: Carom.Body, steps = 10): Carom.Body {
    run(api, engineWith(api, body), steps);
    return body;
}

const HABITS: Record<string, (api: Api) => unknown> = {
    "ticks a runner with no time": (api) => {
        const [runner, engine] = [api.Runner.create(), api.Engine.create()];
        for (let i = 0; i < 60; i++) {
            api.Runner.tick(runner, engine);
        }
        return engine.timing.timestamp;
    },
    "keeps world.bodies across a clear": (api) => {
        const { world } = engineWith(api, box(api));
        const { bodies } = world;
        api.Composite.add(api.Composite.clear(world, false), [box(api), box(api)]);
        return bodies.length;
    },
    "adds to angularVelocity and then sets it": (api) => {
        const body = box(api);
        body.angularVelocity += 0.1;
        api.Body.setAngularVelocity(body, body.angularVelocity);
        return runAlone(api, body).angle;
    },
    "reads back options that have no effect": (api) => {
        const { velocity, speed } = box(api, { velocity: { x: 3, y: 4 }, speed: 9 });
        return [velocity, speed];
    },
    "gives a static planet a mass to attract by": (api) => {
        const { mass, inverseMass, inertia, position } = runAlone(api, box(api, { isStatic: true, mass: 50 }));
        return [mass, inverseMass, inertia, position];
    },
    "makes a free body of static parts": (api) => {
        const parts = [box(api, { isStatic: true }), api.Bodies.rectangle(40, -100, 40, 20, { isStatic: true })];
        const { mass, inertia, density, position } = api.Body.create({ parts });
        return [mass, inertia, density, position];
    },
    "stops the spin of its own object, and not of the body in it": (api) => {
        const paddle = { body: box(api) };
        api.Body.setAngularVelocity(paddle as never, 0);
        return paddle.body.angularVelocity;
    },
    "gives a static body a force of its own": (api) =>
        runAlone(api, box(api, { isStatic: true, force: 0.1 as never })).force,
    "spins a body with anglePrev": (api) => runAlone(api, box(api, { anglePrev: -0.1 })).angle,
    "moves a body with updateVelocity at 120 Hz": (api) => {
        const body = box(api, { frictionAir: 0 });
        const engine = engineWith(api, body);
        api.Engine.update(engine, 1000 / 120);
        api.Body.translate(body, { x: 1, y: 0 }, true);
        for (let i = 0; i < 120; i++) {
            api.Engine.update(engine, 1000 / 120);
        }
        return [body.position.x, body.deltaTime];
    },
    "shifts a centre of mass through position and positionPrev": (api) => {
        const body = box(api);
        body.position.y += 10;
        body.positionPrev.y += 10;
        return runAlone(api, body).vertices[0].y - body.position.y;
    },
    "uses strings as ids": (api) => {
        const engine = engineWith(
            api,
            Object.assign(floor(api), { id: "ground" }),
            box(api, { id: "player" as never }),
        );
        run(api, engine, 60);
        return Object.keys(engine.pairs.table);
    },
    "finds a body among those that it collides with": (api) => {
        const body = box(api);
        return api.Query.collides(body, [body]).length;
    },
    "gives Query.region any value for outside": (api) =>
        [0, null, 1].map((outside) => api.Query.region([box(api)], floor(api).bounds, outside as never).length),
    "draws random numbers around a ray": (api) => {
        api.Query.ray([], { x: 0, y: 0 }, { x: 9, y: 9 });
        return api.Common.random();
    },
    "stacks bodies that have a velocity": (api) =>
        api.Composites.stack(0, 0, 3, 1, 0, 0, (x, y) => {
            const body = api.Bodies.rectangle(x, y, 20, 20);
            api.Body.setVelocity(body, { x: 0, y: 5 });
            return body;
        }).bodies.map(({ position }) => position),
    "updates a copy of an engine": (api) => {
        const engine = engineWith(api, box(api));
        run(api, engine, 5);
        run(api, { ...engine }, 5);
        return engine.world.bodies[0].position;
    },
    "clones a body": (api) => {
        const clone = structuredClone(runAlone(api, box(api)));
        return runAlone(api, clone).position;
    },
    "merges engines": (api) => {
        const [engine, other] = [api.Engine.create(), engineWith(api, box(api))];
        api.Engine.merge(engine, { world: Object.setPrototypeOf(other.world, null) as Carom.World });
        return engine.world.bodies[0].id;
    },
    "triggers an event with inherited fields": (api) => {
        let heard: unknown;
        const source = {};
        api.Events.on(source, "hit", ({ damage }) => (heard = damage as unknown));
        api.Events.trigger(source, "hit", Object.create({ damage: 3 }) as object);
        return heard;
    },
    "reads what tools read": (api) => [
        typeof api.Engine.create().broadphase,
        api.Runner.create().fps,
        api.Grid.create().bucketWidth,
    ],
    "lowers the speed below which nothing bounces": (api) =>
        [2, 0.1].map((threshold) => {
            const ball = api.Bodies.circle(0, -30, 13, { restitution: 1, frictionAir: 0, inertia: Infinity });
            const engine = engineWith(api, floor(api), ball);
            engine.gravity.y = 0;
            api.Body.setVelocity(ball, { x: 0, y: 1 });
            api.Resolver._restingThresh = threshold;
            run(api, engine, 40);
            api.Resolver._restingThresh = 2;
            return ball.velocity.y < -0.9;
        }),
};

for (const [name, habit] of Object.entries(HABITS)) {
    test(`a program that ${name} gets Matter's result`, () => {
        assertAlike(...onBoth(habit), "result", 1e-3);
    });
}

test("an outline with no area gives no body", () => {
    Carom.Common.logLevel = 0;
    assert.equal(Carom.Bodies.fromVertices(0, 0, Carom.Vertices.fromPath("0 0 1 1 2 2")), undefined);
});

test("a pair has the activeContacts of Matter 0.19", () => {
    const engine = engineWith(Carom, floor(), box(Carom));
    run(Carom, engine, 60);
    const corners = engine.pairs.list[0].activeContacts.map(({ vertex }) => vertex).sort((a, b) => a.x - b.x);
    assert.equal(corners.length, 2);
    corners.forEach(({ x, y }, i) => {
        assertNear(Math.hypot(x - (40 * i - 20), y), 0, 2);
    });
});

test("a handler can reshape a body, and launch one that is in no pair", () => {
    const [body, other] = [box(Carom), Carom.Bodies.circle(500, -900, 10)];
    const engine = engineWith(Carom, floor(), body, other);
    Carom.Events.on(engine, "collisionStart", function grow() {
        Carom.Events.off(engine, "collisionStart", grow);
        Carom.Body.scale(body, 2, 0.5);
        Carom.Body.setVelocity(other, { x: 5, y: 0 });
    });
    run(Carom, engine, 90);
    assertNear(body.position.y, -10, 0.5);
    assert.ok(other.position.x > 700);
});

test("a stack still stands after a long pause", () => {
    for (const pause of [500, 5000, 600_000]) {
        const boxes = [0, 1, 2].map((i) => Carom.Bodies.rectangle(0, -20 - 40 * i, 40, 40));
        const engine = engineWith(Carom, floor(), ...boxes);
        run(Carom, engine, 30);
        Carom.Engine.update(engine, pause);
        run(Carom, engine, 30);
        assertNear(boxes[2].position.y, -100, 1);
        assertNear(engine.timing.timestamp, pause + 1000, 1e-6);
    }
});

test("engines, bodies, constraints and snapshots work behind Vue's proxies, and mixed with the objects themselves", () => {
    const [plain, proxied] = [<T extends object>(object: T): T => object, reactive as <T>(object: T) => T].map(
        (wrap) => {
            const [engine, ball, crate] = [Carom.Engine.create(), Carom.Bodies.circle(0, -300, 10), box(Carom)];
            const rope = Carom.Constraint.create({ bodyA: ball, bodyB: wrap(crate), stiffness: 0.001 });
            Carom.Composite.add(wrap(engine).world, [floor(), wrap(ball), crate, wrap(rope)]);
            const normals: number[] = [];
            Carom.Events.on(engine, "collisionStart", ({ pairs }) => normals.push(wrap(pairs[0]).collision.normal.y));
            run(Carom, wrap(engine), 20);
            const snapshot = wrap(Carom.Engine.snapshot(wrap(engine)));
            run(Carom, engine, 30);
            Carom.Engine.restore(engine, snapshot);
            run(Carom, wrap(engine), 60);
            return [Carom.Engine.hash(engine), normals, Carom.Query.collides(wrap(crate), engine.world.bodies).length];
        },
    );
    assert.deepEqual(proxied, plain);
});
