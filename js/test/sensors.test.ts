// Sensors that come and go while bodies touch, and what a sensor's pair reports. Matter 0.20 gives the expected values.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Api, assertSameOnBoth, engineWith, family, floor, player, type Random, run } from "./support";

/** A box or a ball that stands on the floor. */
function prop({ Bodies }: Api, random: Random, x: number): Carom.Body {
    const half = random(12, 25);
    return random(0, 1) < 0.5 ? Bodies.rectangle(x, -half, 2 * half, 2 * half) : Bodies.circle(x, -half, half);
}

family("a body that is made a sensor stays on the floor, and others pass it", 0, 1, (api, random) => {
    const [corpse, hero, speed] = [prop(api, random, 100), player(api), random(3, 30)];
    const engine = engineWith(api, floor(api), corpse, hero);
    run(api, engine, 20);
    corpse.isSensor = true;
    run(api, engine, 60, () => {
        api.Body.setVelocity(hero, { x: speed, y: hero.velocity.y });
    });
    return corpse.position.x + corpse.position.y + hero.position.x;
});

family("a door that is made a sensor stops a player until that steps back", 0, 1, (api, random) => {
    const door = api.Bodies.rectangle(random(50, 100), -50, 20, 100, { isStatic: true });
    const [hero, speed] = [player(api), random(2, 5)];
    run(api, engineWith(api, floor(api), door, hero), 150, (step) => {
        door.isSensor = step > 60;
        api.Body.setVelocity(hero, { x: step > 90 && step < 95 ? -speed : speed, y: hero.velocity.y });
    });
    return hero.position.x;
});

family("a sensor's pair that a handler makes solid holds a body up", 0, 1, (api, random) => {
    const ledge = api.Bodies.rectangle(0, 20, 200, 40, { isStatic: true, isSensor: true });
    const hero = player(api, { position: { x: 0, y: -random(30, 120) } });
    const engine = engineWith(api, ledge, hero);
    api.Events.on(engine, "collisionStart", ({ pairs }) => {
        pairs[0].isSensor = false;
    });
    run(api, engine, 60);
    return hero.position.y;
});

family("a sensor's start has the depth of the overlap", 0, 0.01, (api, random) => {
    const zone = api.Bodies.rectangle(200, 0, 80, 80, { isStatic: true, isSensor: true, angle: random(0, 6) });
    const body = api.Bodies.polygon(0, random(-20, 20), Math.floor(random(3, 8)), 20, { frictionAir: 0 });
    const engine = engineWith(api, zone, body);
    engine.gravity.y = 0;
    api.Body.setVelocity(body, { x: random(3, 20), y: 0 });
    let depth = NaN;
    api.Events.on(engine, "collisionStart", ({ pairs }) => {
        depth = pairs[0].separation;
    });
    run(api, engine, 80);
    return depth;
});

test("a snapshot keeps a sensor's solid pair, and its end", () => {
    const { Bodies, Body, Engine } = Carom;
    const box = Bodies.rectangle(0, -20, 40, 40);
    const engine = engineWith(Carom, floor(), box);
    run(Carom, engine, 20, (step) => (box.isSensor = step > 10));
    const snapshot = Engine.snapshot(engine);
    const play = (): unknown => {
        run(Carom, engine, 10);
        assert.ok(box.position.y < 0);
        Body.setVelocity(box, { x: 0, y: -4 });
        run(Carom, engine, 60);
        assert.ok(box.position.y > 100);
        return Engine.hash(engine);
    };
    const first = play();
    Engine.restore(engine, snapshot);
    assert.equal(play(), first);
});

test("a sensor whose `parent` is an object of the program's own has its events, and keeps that object", () => {
    assertSameOnBoth((api) => {
        const owner = { visits: 0 };
        const sensor = api.Bodies.rectangle(0, 60, 40, 40, { isStatic: true, isSensor: true });
        const ball = api.Bodies.circle(0, 0, 10);
        const engine = engineWith(api, Object.assign(sensor, { parent: owner }), ball);
        api.Events.on(engine, "collisionStart", ({ pairs }) => {
            owner.visits += Object.is(pairs[0].collision.parentA, owner) ? 1 : 0;
        });
        let polled = false;
        run(api, engine, 40, () => {
            polled ||= api.Query.collides(ball, [sensor]).length > 0;
            if (api === Carom) {
                api.Engine.restore(engine, api.Engine.snapshot(engine));
            }
        });
        return [owner.visits, polled, Object.is(sensor.parent, owner)];
    });
});
