// Snapshots: written over, disposed of, and as bytes.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertNear, engineWith, floor, PACKAGE_ROOT, run, seededRandom } from "./support";

const { Bodies, Body, Composite, Composites, Constraint, Engine, Joint } = Carom;

/** It has some of everything, and stops in the middle of it, with edits that no update has seen yet. */
function busyWorld(seed: number): Carom.Engine {
    const random = seededRandom(seed * 7919);
    const pile = Composites.stack(0, -300, 5, 5, 1, 1, (x, y) =>
        Bodies.polygon(x, y, Math.floor(random(1, 7)), random(10, 20), { restitution: random(0, 0.6) }),
    );
    const [first, second, third, fourth] = pile.bodies;
    const parts = [Bodies.rectangle(-60, -90, 20, 60), Bodies.circle(-60, -50, 15, { isSensor: true })];
    const lift = Bodies.rectangle(250, -10, 100, 10, {
        isStatic: true,
        label: "lift",
        carom: { oneWay: { x: 0, y: -1 } },
    });
    const engine = engineWith(
        Carom,
        floor(),
        pile,
        lift,
        Body.create({ parts, label: "hero", stats: { lives: 3, best: Infinity }, sprite: new Date(), hurt: () => 0 }),
        Constraint.create({ bodyA: first, bodyB: second, pointB: { x: 5, y: 0 }, stiffness: 0.01 }),
        Constraint.create({ bodyA: Bodies.circle(0, -400, 5, { isStatic: true }), bodyB: fourth }),
        Joint.create({ kind: "pin", bodyB: third, anchor: third.position, motorRate: 0.05 }),
    );
    engine.enableSleeping = seed % 2 === 0;
    run(Carom, engine, Math.floor(random(20, 120)), () => {
        Body.translate(lift, { x: -1, y: 0 }, true);
    });
    Composite.remove(pile, pile.bodies[22]);
    Composite.add(pile, Bodies.circle(50, -400, 20));
    Body.applyForce(first, first.position, { x: 0.01, y: 0 });
    Body.scale(pile.bodies[20], 1.2, 1);
    return engine;
}

/** It is also run as text in another process, so it uses nothing from outside. */
function playOn({ Composite, Engine, Events }: typeof Carom, engine: Carom.Engine): string {
    const heard: string[] = [];
    Events.on(engine, "collisionStart collisionEnd", ({ name, pairs }) =>
        heard.push(name, ...(pairs as Carom.Pair[]).map(({ id }) => id)),
    );
    for (let step = 0; step < 90; step++) {
        Composite.allBodies(engine.world)[9].force.x = 0.001;
        Engine.update(engine);
    }
    return [Engine.hash(engine), engine.timing.timestamp, ...heard].join();
}

test("bytes go on in another engine with the same bits and events", () => {
    for (let seed = 1; seed <= 20; seed++) {
        const [engine, other] = [busyWorld(seed), seed % 3 === 0 ? busyWorld(seed + 1) : Engine.create()];
        Engine.restore(other, Engine.snapshot(engine).toBytes());
        assert.equal(Engine.hash(other), Engine.hash(engine));
        assert.equal(playOn(Carom, other), playOn(Carom, engine), `seed ${seed}`);
    }
});

test("and in another process", () => {
    const engine = busyWorld(1);
    const program = `
        const Matter = require("carom");
        const engine = Matter.Engine.create();
        Matter.Engine.restore(engine, require("node:fs").readFileSync(0));
        process.stdout.write((${playOn.toString()})(Matter, engine));`;
    const options = { cwd: PACKAGE_ROOT, input: Engine.snapshot(engine).toBytes(), encoding: "utf8" } as const;
    assert.equal(execFileSync(process.execPath, ["-e", program], options), playOn(Carom, engine));
});

test("bytes bring labels and plain data, and use again the bodies that have the same ids", () => {
    const engine = busyWorld(2);
    const hero = (of: Carom.Engine): Carom.Body =>
        of.world.bodies.find(({ label }) => label === "hero") ?? assert.fail();
    const [original, height, bytes] = [hero(engine), hero(engine).position.y, Engine.snapshot(engine).toBytes()];
    const fresh = Engine.create();
    Engine.restore(fresh, bytes.buffer as ArrayBuffer);
    assert.deepEqual(
        ["id", "render", "stats", "sprite", "hurt"].map((name): unknown => Reflect.get(hero(fresh), name)),
        [original.id, original.render, { lives: 3, best: Infinity }, undefined, undefined],
    );
    Body.translate(original, { x: 0, y: -50 });
    run(Carom, engine, 5);
    Engine.restore(engine, bytes);
    assert.equal(hero(engine), original);
    assert.equal(original.position.y, height);
    assert.ok(Reflect.get(original, "sprite") instanceof Date);
});

test("a stored file of the first format opens, and goes on", () => {
    const engine = Engine.create();
    Engine.restore(engine, readFileSync(path.join(PACKAGE_ROOT, "test", "version-1.snapshot")));
    run(Carom, engine, 60);
    const [, crate, bob, wheel] = engine.world.bodies;
    assert.deepEqual([crate.label, Reflect.get(crate, "lives"), engine.pairs.list.length], ["crate", 3, 1]);
    assertNear(crate.position.y, -20, 0.5);
    assertNear(bob.position.y, -150, 0.5);
    assertNear(wheel.angle, 6, 0.1);
});

test("damaged bytes are refused by name, and the engine is left as it was", () => {
    const [engine, twin] = [busyWorld(3), busyWorld(3)];
    const bytes = Engine.snapshot(busyWorld(4)).toBytes();
    for (const [damaged, message] of [
        [bytes.subarray(0, 5000), /cut short/],
        [bytes.map((byte, i) => (i === 9000 ? ~byte : byte)), /checksum/],
        [new Uint8Array(), /not a snapshot/],
    ] as const) {
        assert.throws(() => {
            Engine.restore(engine, damaged);
        }, message);
    }
    assert.equal(playOn(Carom, engine).slice(0, 16), playOn(Carom, twin).slice(0, 16));
});

test("snapshots that are written over or disposed of take no more memory, with no turn of the event loop", () => {
    const engine = busyWorld(5);
    const reused = Engine.snapshot(engine);
    const memoryAfter = (count: number): number => {
        for (let i = 0; i < count; i++) {
            assert.equal(Engine.snapshot(engine, reused), reused);
            Engine.snapshot(engine).dispose();
        }
        globalThis.gc?.();
        globalThis.gc?.();
        return process.memoryUsage().external;
    };
    const settled = memoryAfter(50);
    assert.ok(memoryAfter(1000) < settled + 2 ** 20);

    run(Carom, engine, 10);
    const [hash, { timestamp }] = [Engine.hash(engine), Engine.snapshot(engine, reused)];
    run(Carom, engine, 10);
    Engine.restore(engine, reused);
    assert.deepEqual([Engine.hash(engine), engine.timing.timestamp], [hash, timestamp]);
    reused.dispose();
    reused.dispose();
    assert.throws(() => reused.toBytes(), /was disposed of/);
});
