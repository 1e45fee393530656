// Nothing is ever freed by hand, so memory must level off by itself.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { assertNear, engineWith, floor, run } from "./support";

const { Bodies, Body, Composite, Engine, Events } = Carom;

/** JavaScript's heap and WebAssembly's together. */
function megabytesInUse(): number {
    assert.ok(globalThis.gc, "run with --expose-gc");
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, external } = process.memoryUsage();
    return (heapUsed + external) / 2 ** 20;
}

function usedEngine(bodies: number, ...others: Carom.Body[]): Carom.Engine {
    const boxes = Array.from({ length: bodies }, (_, i) => Bodies.rectangle(15 * i, -5, 10, 10));
    return Engine.update(engineWith(Carom, floor(), ...boxes, ...others));
}

test("100,000 bullets come and go, 100 at a time, in constant memory", () => {
    const engine = engineWith(Carom, floor());
    const alive: Carom.Body[] = [];
    let [starts, ends] = [0, 0];
    Events.on(engine, "collisionStart", ({ pairs }) => (starts += pairs.length));
    Events.on(engine, "collisionEnd", ({ pairs }) => (ends += pairs.length));
    const fire = (count: number): number => {
        for (let i = 0; i < count; i++) {
            const bullet = Bodies.rectangle(10 * (i % 100), -10, 4, 4);
            Body.setVelocity(bullet, { x: 0, y: 20 });
            Composite.add(engine.world, bullet);
            Composite.remove(engine.world, alive.splice(0, alive.push(bullet) - 100));
            if (i % 25 === 24) {
                Engine.update(engine);
            }
        }
        return megabytesInUse();
    };
    const settled = fire(10_000);
    assertNear(fire(90_000), settled, 1, "the memory in MB");
    Engine.update(engine);
    assert.ok(starts >= 100_000);
    assertNear(starts - ends, 50, 50, "the number of open pairs");
});

test("1,000 dropped engines give their memory back, with no turn of the event loop, though bodies of them are kept", () => {
    const kept: Carom.Body[] = [];
    const drop = (count: number): number => {
        for (let i = 0; i < count; i++) {
            const { world } = usedEngine(20);
            kept.push(...(i % 25 === 0 ? [world.bodies[1]] : []));
        }
        return megabytesInUse();
    };
    const settled = drop(128);
    assertNear(drop(1024), settled, 3, "the memory in MB");
    assertNear(kept[20].position.y, -5, 0.5);
});

test("a dropped engine makes room for the next even while an older one lives", async () => {
    const lasting = usedEngine(1);
    const sizes: number[] = [];
    for (let i = 0; i < 12; i++) {
        usedEngine(500);
        megabytesInUse();
        await setTimeout(5);
        sizes.push(process.memoryUsage().external / 2 ** 20);
    }
    assert.ok(sizes[11] < sizes[2] + 3, sizes.join(" "));
    run(Carom, lasting, 1);
});

test("500 engines can live at once", () => {
    const engines = Array.from({ length: 500 }, (_, i) => usedEngine(0, Bodies.circle(0, -1000 - i, 5)));
    engines.forEach((engine, i) => {
        assertNear(Engine.update(engine).world.bodies[1].position.y, -999.3 - i, 0.2);
    });
});
