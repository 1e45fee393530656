// What a game sees, and can do, in the update in which two bodies meet. Matter 0.20 gives the expected values.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Api, engineWith, family, floor, player, type Random, run, seededRandom, STEP } from "./support";

function weightless(api: Api, ...bodies: Carom.Body[]): Carom.Engine {
    const engine = engineWith(api, ...bodies);
    engine.gravity.y = 0;
    return engine;
}

function countStarts({ Events }: Api, engine: Carom.Engine): () => number {
    let starts = 0;
    Events.on(engine, "collisionStart", () => starts++);
    return () => starts;
}

family("a shot that ends a move inside a free enemy starts a pair", 0, 0, (api, random) => {
    const [size, speed] = [random(30, 50), random(20, 35)];
    return Array.from({ length: 20 }, () => {
        const shot = api.Bodies.circle(random(0, speed), 0, 4, { frictionAir: 0 });
        const engine = weightless(api, shot, api.Bodies.rectangle(300, 0, size, 60));
        const starts = countStarts(api, engine);
        api.Body.setVelocity(shot, { x: speed, y: 0 });
        run(api, engine, 20);
        return starts();
    }).filter(Boolean).length;
});

family("the start of two free bodies has the depth at which their move ends", 0, 0.1, (api, random) => {
    const speed = random(4, 15);
    const shot = api.Bodies.rectangle(0, 0, 30, 30, { frictionAir: 0 });
    const engine = weightless(api, shot, api.Bodies.rectangle(45 + speed * (5 + random(0.1, 0.9)), 0, 60, 60));
    const depths: number[] = [];
    api.Events.on(engine, "collisionStart", ({ pairs }) => depths.push(pairs[0].collision.depth));
    api.Body.setVelocity(shot, { x: speed, y: 0 });
    run(api, engine, 10);
    return depths[0];
});

family("a landing leaves no overlap", 0, 0.1, (api, random) => {
    const size = random(30, 120);
    const hero = api.Bodies.rectangle(0, -size / 2 - random(30, 300), size, size, { inertia: Infinity });
    let lowest = -Infinity;
    run(api, engineWith(api, floor(api), hero), 80, () => (lowest = Math.max(lowest, hero.position.y + size / 2)));
    return lowest;
});

family("a player who jumps by force as soon as a poll finds the floor goes as high", 0.02, 0, (api, random) => {
    const [radius, y, options] = [random(15, 40), -random(80, 300), { inertia: Infinity }];
    const hero =
        random(0, 1) < 0.5
            ? api.Bodies.circle(0, y, radius, options)
            : api.Bodies.rectangle(0, y, 2 * radius, 2 * radius, options);
    const ground = floor(api);
    const engine = engineWith(api, ground, hero);
    while (api.Query.collides(hero, [ground]).length === 0) {
        run(api, engine, 1);
    }
    hero.force.y = -0.03 * hero.mass;
    let height = 0;
    run(api, engine, 40, () => (height = Math.max(height, -radius - hero.position.y)));
    return height;
});

family("a ceiling takes as much from a run", 0.05, 0, (api, random) => {
    const hero = player(api);
    const ceiling = api.Bodies.rectangle(0, -random(90, 130), 900, 40, { isStatic: true });
    const engine = engineWith(api, ceiling, hero);
    api.Body.setVelocity(hero, { x: random(1.8, 4), y: -random(9, 15) });
    while (hero.velocity.y < 1.5) {
        run(api, engine, 1);
    }
    return hero.velocity.x;
});

family("a jump that clips a corner slips past as often", 0, 4, (api, random) => {
    const [clip, speed] = [random(0.5, 6), random(10, 12)];
    return Array.from({ length: 30 }, (_, phase) => {
        const hero = api.Bodies.rectangle(clip - 15, 90 + 0.77 * phase, 30, 40, { inertia: Infinity });
        const engine = engineWith(api, api.Bodies.rectangle(500, 0, 1000, 40, { isStatic: true }), hero);
        api.Body.setVelocity(hero, { x: 0, y: -speed });
        run(api, engine, 20);
        return hero.position.y < 20;
    }).filter(Boolean).length;
});

family("a ball of any size, scaled or not, bounces as high", 0.15, 1, (api, random) => {
    const [radius, scale] = [random(4, 40), random(0, 1) < 0.5 ? 1 : random(0.2, 1)];
    const ball = api.Bodies.circle(0, -radius - 300, radius / scale, { restitution: random(0.4, 0.8), friction: 0 });
    api.Body.scale(ball, scale, scale);
    let [rose, height] = [false, 0];
    run(api, engineWith(api, floor(api), ball), 90, () => {
        rose ||= ball.velocity.y < 0;
        height = rose ? Math.max(height, -radius - ball.position.y) : 0;
    });
    return height;
});

family("a ball drops down a chute of just its own width", 0.01, 0, (api, random) => {
    const radius = random(8, 30);
    const ball = api.Bodies.circle(0, -100, radius);
    const walls = [-1, 1].map((side) => api.Bodies.rectangle(side * (radius + 50), 500, 100, 1000, { isStatic: true }));
    run(api, engineWith(api, ball, ...walls), 70);
    return ball.position.y;
});

family("a detector of the program's own sees a bounce", 0, 0, (api, random) => {
    const ball = api.Bodies.circle(0, -100, random(8, 30), { restitution: 0.8 });
    const bodies = [ball, floor(api)];
    const detector = api.Detector.create({ bodies });
    api.Body.setVelocity(ball, { x: 0, y: random(4, 14) });
    let seen = 0;
    run(api, weightless(api, ...bodies), 40, () => (seen |= api.Detector.collisions(detector).length));
    return seen;
});

family("a shot that collisionStart makes static knocks nothing away", 0, 20, (api, random) => {
    const shot = api.Bodies.circle(random(0, 20), 0, 10, { density: 0.01 });
    const crate = api.Bodies.rectangle(200, 0, 40, 60);
    const engine = weightless(api, crate, shot);
    api.Events.on(engine, "collisionStart", () => {
        api.Body.setStatic(shot, true);
    });
    api.Body.setVelocity(shot, { x: random(8, 18), y: 0 });
    run(api, engine, 80);
    return crate.position.x;
});

family(
    "a hop of under half a pixel starts its pair afresh, unless it is slower than Matter's slop",
    0,
    0,
    (api, random) => {
        const size = random(10, 40);
        const box = api.Bodies.rectangle(0, -size / 2, 2 * size, size, { frictionAir: 0 });
        const engine = engineWith(api, floor(api), box);
        const speed = random(0, 3) < 1 ? random(0.02, 0.04) : random(0.1, 0.15);
        run(api, engine, 10);
        engine.gravity.y = speed ** 2 / (2 * random(0.3, 0.45)) / (engine.gravity.scale * STEP ** 2);
        run(api, engine, 10);
        const starts = countStarts(api, engine);
        api.Body.setVelocity(box, { x: 0, y: -speed });
        run(api, engine, 100);
        return starts();
    },
);

/** A player falls on a pad, and collisionStart gives it a velocity. */
function dropOnPad(api: Api, random: Random, velocity: Carom.Vector) {
    const body = player(api);
    const engine = engineWith(api, floor(api), body);
    api.Body.translate(body, { x: 0, y: -random(100, 400) });
    let landed = false;
    api.Events.on(engine, "collisionStart", () => {
        api.Body.setVelocity(body, landed ? body.velocity : velocity);
        landed = true;
    });
    while (!(landed as boolean)) {
        run(api, engine, 1);
    }
    return { body, engine };
}

family("a jump from collisionStart gains as much from the depth of its landing", 0.03, 0, (api, random) => {
    const { body, engine } = dropOnPad(api, random, { x: 0, y: -random(7, 14) });
    let top = 0;
    run(api, engine, 60, () => (top = Math.min(top, body.position.y)));
    return top;
});

family("a fall that collisionStart only stops does not rise again", 0, 0.1, (api, random) => {
    const { body, engine } = dropOnPad(api, random, { x: 0, y: 0 });
    const { y } = body.position;
    run(api, engine, 2);
    return Math.max(y - body.position.y, 0);
});

test("a snapshot holds what is left of such a jump's push, and a new body does not inherit it", () => {
    const { body, engine } = dropOnPad(Carom, seededRandom(1_000_003), { x: 0, y: -10 });
    const twin = Carom.Engine.create();
    const bytes = Carom.Engine.snapshot(engine).toBytes();
    Carom.Engine.restore(twin, bytes);
    run(Carom, engine, 20);
    run(Carom, twin, 20);
    assert.equal(twin.world.bodies[1].position.y, body.position.y);

    Carom.Engine.restore(twin, bytes);
    const newcomer = Carom.Bodies.circle(0, -500, 10);
    Carom.Composite.add(Carom.Composite.remove(twin.world, twin.world.bodies[1]), newcomer);
    twin.gravity.y = 0;
    run(Carom, twin, 5);
    assert.equal(newcomer.position.y, -500);
});
