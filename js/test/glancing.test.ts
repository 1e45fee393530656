// Which way circles bounce off each other. One bounce on Matter depends on which corner meets which side, so most of
// these compare sums over many.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import {
    type Api,
    assertNear,
    assertWithin,
    engineWith,
    family,
    floor,
    onBoth,
    type Random,
    run,
    seededRandom,
} from "./support";

const SLICK = { friction: 0, frictionAir: 0, inertia: Infinity };

function sum(count: number, term: () => number): number {
    return Array.from({ length: count }, term).reduce((total, value) => total + value);
}

/** Shoots the ball down past a target at the origin, `offset` to its right, and returns how its velocity changed. */
function shoot(api: Api, random: Random, ball: Carom.Body, target: Carom.Body, offset: number, speed: number) {
    const engine = engineWith(api, target, ball);
    engine.gravity.y = 0;
    const reach = ball.circleRadius + target.circleRadius;
    api.Body.setPosition(ball, { x: offset * reach, y: -reach - speed * random(2, 3) });
    api.Body.setVelocity(ball, { x: 0, y: speed });
    run(api, engine, 8 + reach / speed);
    return api.Vector.sub(ball.velocity, { x: 0, y: speed });
}

for (const isStatic of [true, false]) {
    family(`a fast ball glances off a ${isStatic ? "peg" : "ball"} at Matter's angle`, 0.08, 0, (api, random) => {
        const radii = [random(8, 25), random(8, 25)];
        const speed = (radii[0] + radii[1]) * random(0.25, 0.45);
        const [restitution, density] = [random(0.3, 1), random(0.0005, 0.004)];
        return sum(150, () => {
            const ball = api.Bodies.circle(0, 0, radii[0], { ...SLICK, restitution, density, angle: random(0, 6) });
            const target = api.Bodies.circle(0, 0, radii[1], { ...SLICK, isStatic, angle: random(0, 6) });
            return api.Vector.normalise(shoot(api, random, ball, target, random(0.2, 0.6), speed)).x;
        });
    });
}

family("a ball that lands near the top of a peg leaves by a facet", 0.1, 0.02, (api, random) => {
    const [radius, pegRadius, restitution] = [random(6, 30), random(6, 30), random(0.3, 1)];
    return (
        sum(20, () => {
            const ball = api.Bodies.circle(0, 0, radius, { ...SLICK, restitution });
            const peg = api.Bodies.circle(0, 0, pegRadius, { isStatic: true });
            return shoot(api, random, ball, peg, random(0.01, 0.04), random(2.5, 6)).x;
        }) / 20
    );
});

for (const isBallNewer of [true, false]) {
    const bounce = (api: Api, random: Random, offset: number): Carom.Body => {
        const bumper = api.Bodies.circle(0, 0, random(15, 50), { isStatic: true });
        const ball = api.Bodies.circle(0, 0, random(8, 20), { frictionAir: 0, id: isBallNewer ? 100 : -1 });
        bumper.restitution = random(0.8, 2);
        shoot(api, random, ball, bumper, offset, random(3, 12));
        return ball;
    };
    const ball = `a ball that is ${isBallNewer ? "newer" : "older"} than a bumper`;
    family(`${ball} loses as much speed to their corners`, 0.03, 0, (api, random) =>
        sum(30, () => bounce(api, random, 0).speed),
    );
    family(`${ball} takes as much spin from their corners`, 0.25, 0, (api, random) =>
        sum(100, () => bounce(api, random, random(0, 0.3)).angularSpeed),
    );
}

test("perfect balls keep their energy and momentum through a glancing blow, at any speed", () => {
    const { Bodies, Vector } = Carom;
    const random = seededRandom(15_485_863);
    for (let trial = 0; trial < 400; trial++) {
        const [isStatic, speed] = [trial % 2 === 0, random(4, 40)];
        const ball = Bodies.circle(0, 0, random(5, 30), { ...SLICK, restitution: 1, angle: random(0, 6) });
        const target = Bodies.circle(0, 0, random(5, 30), { ...SLICK, isStatic, angle: random(0, 6) });
        const change = shoot(Carom, random, ball, target, random(-0.8, 0.8), speed);
        const ratio = isStatic ? 0 : target.mass / ball.mass;
        const energy = (ball.speed ** 2 + ratio * target.speed ** 2) / speed ** 2;
        // A graze that is too slow to bounce takes a little.
        assert.ok(energy > 0.96 && energy < 1.001, `the energy in trial ${trial} is ${energy}`);
        if (!isStatic) {
            assertNear(Vector.magnitude(Vector.add(change, Vector.mult(target.velocity, ratio))), 0, 0.001);
        }
    }
});

test("a perfect ball gains no speed among pegs so close that it meets two at once", () => {
    const { Bodies, Body, Vector } = Carom;
    const random = seededRandom(67_867_967);
    for (let trial = 0; trial < 60; trial++) {
        const pegs = Array.from({ length: 100 }, (_, i) =>
            Bodies.circle(50 * (i % 10) - 225, 50 * Math.floor(i / 10) - 225, random(8, 17), { isStatic: true }),
        );
        const [ball, speed] = [Bodies.circle(0, 0, 12, { ...SLICK, restitution: 1 }), random(5, 20)];
        const engine = engineWith(Carom, ...pegs, ball);
        engine.gravity.y = 0;
        Body.setVelocity(ball, Vector.rotate({ x: speed, y: 0 }, random(0, 6)));
        run(Carom, engine, 200, () => {
            assert.ok(ball.speed < 1.001 * speed, `in trial ${trial} it went from ${speed} to ${ball.speed}`);
        });
    }
});

// A pixel more or less in a peg can halve or double one board's spread, on Matter too.
test("Galton boards spread their beads as widely, taken together", () => {
    const spreads = onBoth((api) => {
        const random = seededRandom(32_452_843);
        return sum(60, () => {
            const [pegRadius, radius, restitution] = [random(10, 15), random(9, 12), random(0.4, 0.6)];
            const pegs = Array.from({ length: 66 }, (_, i) => {
                const row = Math.floor(i / 11);
                return api.Bodies.circle(80 * (i % 11) + 40 * (row % 2) - 400, 40 * row, pegRadius, { isStatic: true });
            });
            const engine = engineWith(api, ...pegs);
            return sum(10, () => {
                const bead = api.Bodies.circle(random(-1, 1), -random(120, 200), radius, { restitution });
                api.Body.setAngularVelocity(bead, random(-0.05, 0.05));
                api.Composite.add(engine.world, bead);
                for (let step = 0; step < 600 && bead.position.y < 230; step++) {
                    run(api, engine, 1);
                }
                api.Composite.remove(engine.world, bead);
                return Math.abs(bead.position.x);
            });
        });
    });
    assertWithin(20, spreads, "the spread");
});

// A ball that is free to turn loses up to a quarter of the graze to its corners.
for (const [name, turns] of [
    ["a perfect ball that cannot turn slides along a brick that it grazes, and flies on as before", false],
    ["a perfect ball flies on through a brick that it grazes and that a handler removes", true],
] as const) {
    family(name, turns ? 0.4 : 0.05, 1, (api, random) => {
        const radius = random(13, 25);
        const brick = api.Bodies.rectangle(60, 20, 120, 20, { isStatic: true });
        const ball = api.Bodies.circle(0, 5 - radius, radius, { restitution: 1, friction: 0, frictionAir: 0 });
        api.Body.setInertia(ball, turns ? ball.inertia : Infinity);
        api.Body.setVelocity(ball, { x: random(3, 6), y: random(0.5, 1.9) });
        const engine = engineWith(api, brick, ball);
        engine.gravity.y = 0;
        api.Events.on(engine, "collisionStart", () => {
            api.Composite.remove(engine.world, turns ? [brick] : []);
        });
        run(api, engine, 200);
        return ball.position.y;
    });
}

/** A box of 500 px with no gravity, and in it a perfect ball at each place, all at one speed. */
function arena(api: Api, random: Random, places: number[][], radius: number, speed: number) {
    const walls = [-300, 300].flatMap((at) => [
        api.Bodies.rectangle(at, 0, 100, 700, { isStatic: true }),
        api.Bodies.rectangle(0, at, 700, 100, { isStatic: true }),
    ]);
    const balls = places.map(([x, y]) => api.Bodies.circle(x, y, radius, { ...SLICK, restitution: 1 }));
    for (const ball of balls) {
        api.Body.setVelocity(ball, api.Vector.rotate({ x: speed, y: 0 }, random(0, 6)));
    }
    const engine = engineWith(api, ...walls, ...balls);
    engine.gravity.y = 0;
    return { engine, balls };
}

function grid(side: number, pitch: number): number[][] {
    return Array.from({ length: side * side }, (_, i) =>
        [i % side, Math.floor(i / side)].map((place) => pitch * (place - (side - 1) / 2)),
    );
}

family("a perfect ball keeps its speed among close pegs", 0.01, 0, (api, random) => {
    const { engine, balls } = arena(api, random, [[25, 25]], random(8, 12), random(5, 15));
    for (const [x, y] of grid(9, 50)) {
        api.Composite.add(engine.world, api.Bodies.circle(x, y, random(8, 17), { isStatic: true }));
    }
    run(api, engine, 1200);
    return balls[0].speed;
});

family("a box of perfect balls keeps as much of its energy", 0.1, 0, (api, random) => {
    const { engine, balls } = arena(api, random, grid(6, 70), random(8, 14), random(5, 9));
    run(api, engine, 900);
    return balls.reduce((total, { speed }) => total + speed ** 2, 0);
});

family("a ball with a restitution of 1 or more bounces as high", 0.1, 0, (api, random) => {
    const options = { inertia: Infinity, restitution: random(1, 1.3), frictionAir: random(0, 0.01) };
    const ball = api.Bodies.circle(0, -random(100, 300), random(8, 25), options);
    const engine = engineWith(api, floor(api), ball);
    let [bounces, top] = [0, 0];
    api.Events.on(engine, "collisionStart", () => bounces++);
    run(api, engine, 500, () => (top = bounces === 2 ? Math.min(top, ball.position.y) : top));
    return top;
});

family("a ball that a force keeps from falling bounces as fast", 0.01, 0, (api, random) => {
    const ball = api.Bodies.circle(0, -random(50, 100), 20, { ...SLICK, restitution: random(0.5, 0.9) });
    const engine = engineWith(api, floor(api), ball);
    const lift = (): number => (ball.force.y = -engine.gravity.scale * ball.mass);
    api.Body.setVelocity(ball, { x: 0, y: random(3, 6) });
    lift();
    run(api, engine, 40, lift);
    return ball.velocity.y;
});
