// What must hold whatever a program does, and whenever. CAROM_RANDOM_WORLDS asks for a long hunt.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { RandomGame } from "./random-game";

const { Composite, Engine, Events, Query } = Carom;

const FRAMES = 120;

function forEachSeed(name: string, check: (seed: number) => void): void {
    test(name, () => {
        for (let seed = 1; seed <= Number(process.env.CAROM_RANDOM_WORLDS ?? 12); seed++) {
            try {
                check(seed);
            } catch (cause) {
                throw new Error(`seed ${seed} fails`, { cause });
            }
        }
    });
}

function record(game: RandomGame, from: number, to: number): string[] {
    return Array.from({ length: to - from }, (_, i) => game.play(from + i));
}

function assertPlaysAs(game: RandomGame, from: number, expected: string[]): void {
    expected.slice(from).forEach((frame, i) => {
        assert.equal(game.play(from + i), frame, `frame ${from + i}, from ${from}`);
    });
}

forEachSeed("each pair's starts and ends take turns, and every number stays finite", (seed) => {
    const game = new RandomGame(seed);
    const open = new Set<string>();
    for (let frame = 0; frame < FRAMES; frame++) {
        game.play(frame);
        for (const [name, { id }] of game.heard) {
            assert.equal(open.has(id), name !== "collisionStart", `${name} of ${id} in frame ${frame}`);
            open[name === "collisionEnd" ? "delete" : "add"](id);
        }
        assert.deepEqual(new Set(game.engine.pairs.list.map(({ id }) => id)), open, `the list in frame ${frame}`);
        for (const { vertices, speed } of Composite.allBodies(game.engine.world)) {
            assert.ok(Number.isFinite(speed + vertices[0].x + vertices[0].y), `frame ${frame}`);
        }
    }
});

forEachSeed("looking changes nothing", (seed) => {
    const game = new RandomGame(seed);
    const { engine } = game;
    Events.on(engine, "beforeUpdate collisionStart collisionActive afterUpdate", () => {
        const bodies = Composite.allBodies(engine.world);
        Query.collides(bodies[bodies.length - 1], bodies);
        Query.raycast(engine, { x: -200, y: 100 }, { x: 200, y: 140 });
        engine.pairs.list.forEach(({ collision }) => collision.depth);
    });
    record(new RandomGame(seed), 0, FRAMES).forEach((expected, frame) => {
        assert.equal(game.play(frame), expected, `frame ${frame}`);
        Engine.snapshot(engine).dispose();
    });
});

forEachSeed("a game goes on the same from a snapshot", (seed) => {
    const expected = record(new RandomGame(seed), 0, FRAMES);
    const game = new RandomGame(seed);
    const frame = 1 + ((seed * 37) % 80);
    record(game, 0, frame);
    const snapshot = Engine.snapshot(game.engine);
    record(game, 500, 520);
    Engine.restore(game.engine, snapshot);
    assertPlaysAs(game, frame, expected);
});

forEachSeed("and from its bytes, in another engine", (seed) => {
    const game = new RandomGame(seed);
    const frame = 1 + ((seed * 37) % 80);
    const before = record(game, 0, frame);
    const bytes = Engine.snapshot(game.engine).toBytes();
    const expected = [...before, ...record(game, frame, FRAMES)];
    const other = new RandomGame(seed);
    record(other, 0, seed % 2 === 0 ? 0 : 100);
    Engine.restore(other.engine, bytes);
    assertPlaysAs(other, frame, expected);
});
