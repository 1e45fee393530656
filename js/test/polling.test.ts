// Asking agrees with being told, and changes nothing.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertSameOnBoth, engineWith, floor, run, seededRandom } from "./support";

const { Bodies, Body, Collision, Composite, Engine, Events, Query } = Carom;

function pollAPile(seed: number): void {
    const random = seededRandom(seed);
    const bodies = Array.from({ length: 60 }, (_, i) => {
        const options = { restitution: random(0, 0.9), isSensor: i % 20 === 0 };
        const body = Bodies.polygon(random(-300, 300), -60 - 40 * i, Math.floor(random(0, 7)), random(6, 40), options);
        Body.setVelocity(body, { x: random(-5, 5), y: random(0, 20) });
        return body;
    });
    const engine = engineWith(Carom, floor(), ...bodies);
    let polls = 0;
    const poll = (pairs: Carom.Pair[]): void => {
        for (const { bodyA, bodyB } of pairs) {
            polls++;
            assert.ok(Collision.collides(bodyA, bodyB), `${bodyA.id} and ${bodyB.id}`);
            assert.equal(Query.collides(bodyB, [bodyA]).length, 1);
        }
    };
    Events.on(engine, "collisionStart", ({ pairs }) => {
        poll(pairs);
    });
    run(Carom, engine, 400, () => {
        poll(engine.pairs.collisionActive);
    });
    assert.ok(polls > 5000);
}

test("every pair that starts or goes on is found by polling, in its handler and after the update", () => {
    for (let pile = 0; pile < 8; pile++) {
        pollAPile(7919 + 7_654_321 * pile);
    }
});

test("the ground is under a resting ball until the update in which it jumps, or until it is moved away", () => {
    assertSameOnBoth((api) =>
        [8, 16, 20, 32, 150].map((radius) => {
            const [ground, ball] = [floor(api), api.Bodies.circle(0, -radius - 30, radius)];
            const engine = engineWith(api, ground, ball);
            const answers: number[] = [];
            const ask = (): number => answers.push(api.Query.collides(ball, [ground]).length);
            run(api, engine, 90);
            run(api, engine, 5, ask);
            api.Body.translate(ball, { x: 0, y: -20 });
            ask();
            run(api, engine, 60);
            api.Body.setVelocity(ball, { x: 0, y: -6 });
            ask();
            run(api, engine, 3, ask);
            return answers;
        }),
    );
});

test("bodies that are flush, or a little apart, have no pair", () => {
    for (const gap of [0, 0.4]) {
        const wall = Carom.Composites.stack(0, 0, 5, 5, gap, gap, (x, y) => Bodies.rectangle(x, y, 40, 40));
        const engine = engineWith(Carom, wall);
        run(Carom, engine, 30, () => {
            assert.deepEqual(engine.pairs.list, []);
        });
    }
});

test("a velocity that a sensor's handler sets acts in the same update, whatever else is in the world", () => {
    const heights = [[], [floor(), Bodies.rectangle(500, -20, 40, 40)]].map((others) => {
        const ball = Bodies.circle(0, -500, 20);
        const engine = engineWith(
            Carom,
            ball,
            Bodies.circle(0, -450, 10, { isStatic: true, isSensor: true }),
            ...others,
        );
        Events.on(engine, "collisionStart", ({ pairs }) => {
            if (pairs.some(({ isSensor }) => isSensor)) {
                Body.setVelocity(ball, { x: 0, y: -10 });
            }
        });
        run(Carom, engine, 30);
        return ball.position.y;
    });
    assert.equal(heights[0], heights[1]);
    assert.ok(heights[0] < -550);
});

test("fast bodies start in the one batch of an update, with the speed that they hit at", () => {
    const shots = Array.from({ length: 30 }, (_, i) =>
        Bodies.circle(20 * i, -300 - 7 * i, 3, { frictionAir: 0, restitution: 0.5 }),
    );
    const engine = engineWith(Carom, floor(), Bodies.rectangle(-99, -20, 40, 40), ...shots);
    const [times, speeds]: number[][] = [[], []];
    Events.on(engine, "collisionStart", ({ pairs, timestamp }) => {
        times.push(timestamp);
        speeds.push(...pairs.filter(({ bodyA }) => shots.includes(bodyA)).map(({ bodyA }) => bodyA.velocity.y));
    });
    for (const shot of shots) {
        Body.setVelocity(shot, { x: 0, y: 60 });
    }
    run(Carom, engine, 20);
    assert.equal(new Set(times).size, times.length);
    assert.equal(speeds.filter((speed) => speed >= 60).length, shots.length);
    // Those that do not pass through Matter's floor come back at 19.4 or more.
    assert.ok(shots.every(({ velocity }) => velocity.y < -19));
});

test("no way of looking changes the result, even between two edits that undo each other", () => {
    const looks: ((engine: Carom.Engine) => unknown)[] = [
        () => null,
        Engine.hash,
        (engine) => Engine.snapshot(engine).toBytes(),
        (engine) => Query.raycast(engine, { x: -500, y: -10 }, { x: 500, y: -10 }),
        (engine) => engine.world.bodies.map((body) => Query.collides(body, engine.world.bodies)),
        (engine) => Object.values(engine.pairs.table).map(({ collision }) => collision.depth),
    ];
    const hashes = looks.map((look) => {
        const pile = Carom.Composites.stack(0, -200, 4, 4, 1, 1, (x, y, column) =>
            Bodies.polygon(x, y, 2 + column, 20),
        );
        const engine = engineWith(Carom, floor(), pile);
        const [body] = pile.bodies;
        for (let step = 0; step < 80; step++) {
            const ghost = Bodies.circle(0, -20, 30);
            Composite.add(engine.world, ghost);
            Body.applyForce(body, body.position, { x: 0.0005, y: 0 });
            body.isSensor = true;
            look(engine);
            body.isSensor = false;
            Composite.remove(engine.world, ghost);
            Engine.update(engine);
        }
        return Engine.hash(engine);
    });
    assert.equal(new Set(hashes).size, 1);
});

test("a body's bounds meet those of the floor that it rests on, and of the wall that it is held against", () => {
    assertSameOnBoth((api) => {
        const random = seededRandom(104_729);
        return Array.from({ length: 60 }, (_, trial) => {
            const [radius, speed] = [random(5, 40), random(1, 6)];
            const [ground, wall] = [floor(api), api.Bodies.rectangle(100, 0, 40, 400, { isStatic: true })];
            const solid = api.Bodies.polygon(0, -radius, trial % 3 === 0 ? 4 : 0, radius);
            const body = trial % 3 === 1 ? api.Body.create({ parts: [solid] }) : solid;
            api.Body.setInertia(body, Infinity);
            const engine = engineWith(api, ground, wall, body);
            run(api, engine, 120, () => {
                api.Body.setVelocity(body, { x: speed, y: body.velocity.y });
            });
            return [api.Bounds.overlaps(body.bounds, ground.bounds), api.Query.region([wall], solid.bounds).length];
        });
    });
});
