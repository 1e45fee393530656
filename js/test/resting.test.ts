// How things come to rest. Matter 0.20 gives the expected values.
import type Carom from "carom/matter";
import { test } from "node:test";
import { type Api, assertSameOnBoth, engineWith, family, floor, type Random, run, seededRandom, STEP } from "./support";

/** The floor is level, and gravity is turned. */
function sloping(api: Api, slope: number, ...bodies: Carom.Body[]): Carom.Engine {
    const engine = engineWith(api, floor(api), ...bodies);
    Object.assign(engine.gravity, { x: Math.sin(slope), y: Math.cos(slope) });
    return engine;
}

family("a ball that is thrown along a floor rolls as far", 0.15, 5, (api, random) => {
    const radius = random(8, 40);
    const ball = api.Bodies.circle(0, -random(50, 300), radius, { restitution: random(0, 0.5), angle: random(0, 6) });
    api.Body.setVelocity(ball, { x: random(3, 8), y: 0 });
    run(api, sloping(api, 0, ball), 600);
    return ball.position.x;
});

family("a ball rolls down a slope as far", 0.2, 0, (api, random) => {
    const radius = random(12, 40);
    const ball = api.Bodies.circle(0, -radius, radius, { angle: random(0, 6) });
    run(api, sloping(api, random(0.2, 0.4), ball), 400);
    return ball.position.x;
});

family("a car coasts as far, with its weight on its wheels", 0.2, 0, (api, random) => {
    const { Bodies, Body, Constraint } = api;
    const [radius, half, speed] = [random(20, 35), random(50, 80), random(4, 9)];
    const collisionFilter = { group: -1 };
    const chassis = Bodies.rectangle(0, -radius, 2.5 * half, random(15, 30), {
        collisionFilter,
        density: random(0.001, 0.003),
    });
    const wheels = [-half, half].map((x) => Bodies.circle(x, -radius, radius, { collisionFilter, friction: 0.8 }));
    const engine = sloping(api, 0, chassis, ...wheels);
    for (const bodyB of wheels) {
        const pointA = { x: bodyB.position.x, y: 0 };
        api.Composite.add(engine.world, Constraint.create({ bodyA: chassis, pointA, bodyB, length: 0 }));
        Body.setVelocity(bodyB, { x: speed, y: 0 });
        Body.setAngularVelocity(bodyB, speed / radius);
    }
    Body.setVelocity(chassis, { x: speed, y: 0 });
    run(api, engine, 400);
    return chassis.position.x;
});

test("a ball stands on a nearly level side, but not on a rounded post or under a weight that leans", () => {
    assertSameOnBoth((api) => {
        const { Bodies, Body } = api;
        const random = seededRandom(15_485_863);
        return Array.from({ length: 12 }, () => {
            const radius = random(12, 25);
            const ball = Bodies.circle(0, -radius, radius, { frictionAir: random(0, 0.01) });
            Body.setVelocity(ball, { x: random(-1, 1), y: 0 });
            run(api, sloping(api, random(0.001, 0.02), ball), 900);

            const perched = Bodies.circle(random(1, 3), -radius - 5, radius);
            const post = Bodies.rectangle(0, 20, 20, 40, { isStatic: true, chamfer: { radius: 10 } });
            run(api, engineWith(api, post, perched), 600);

            const parts = [Bodies.circle(0, -radius, radius), Bodies.rectangle(0, -radius - 150, 60, 300)];
            const hammer = Body.create({ parts });
            Body.rotate(hammer, random(0.1, 0.3), { x: 0, y: -radius });
            run(api, sloping(api, 0, hammer), 200);
            return [ball.speed < 0.02, perched.position.y > 40, hammer.angle > 1];
        });
    });
});

test("a pile of boxes and balls falls asleep", () => {
    assertSameOnBoth((api) => {
        const { Bodies } = api;
        const random = seededRandom(32_452_843);
        return Array.from({ length: 24 }, () => {
            const half = random(100, 300);
            const walls = [-1, 1].map((side) =>
                Bodies.rectangle(side * (half + 50), -500, 100, 1000, { isStatic: true }),
            );
            const pile = Array.from({ length: 30 }, (_, i) => {
                const [x, y] = [random(30 - half, half - 30), -30 - 45 * i];
                return i % 2 === 0
                    ? Bodies.rectangle(x, y, random(20, 50), random(20, 50))
                    : Bodies.circle(x, y, random(10, 25), { restitution: 0.3 });
            });
            run(api, Object.assign(sloping(api, 0, ...walls, ...pile), { enableSleeping: true }), 900);
            return pile.every(({ isSleeping }) => isSleeping);
        });
    });
});

/** Seen from above, as on a pool table. Returns the ball, and the number of updates for which it was awake. */
function drift(api: Api, random: Random, delta: number, sleepThreshold = 60): [Carom.Body, number] {
    const ball = api.Bodies.circle(0, 0, random(8, 20), { frictionAir: random(0.005, 0.02), sleepThreshold });
    const engine = Object.assign(engineWith(api, ball), { enableSleeping: true });
    engine.gravity.y = 0;
    api.Body.setVelocity(ball, { x: random(1, 3), y: 0 });
    api.Body.setAngularVelocity(ball, random(0, 0.02));
    let updates = 0;
    for (; !ball.isSleeping && updates * delta < 20_000; updates++) {
        api.Engine.update(engine, delta);
    }
    return [ball, updates];
}

family("a ball that drifts is stopped by sleep in the same place, at any frame rate", 0.015, 0, (api, random) => {
    return drift(api, random, 1000 / random(60, 144))[0].position.x;
});

family("it is asleep at most half a second later", 0, 30, (api, random) => drift(api, random, STEP)[1]);

family("one that may not sleep drifts on", 0.001, 0, (api, random) => {
    return drift(api, random, STEP, random(0, 1) < 0.5 ? 0 : Infinity)[0].position.x;
});

family("a pendulum runs down as fast", 0.05, 1, (api, random) => {
    const [length, angle] = [random(80, 300), random(0.5, 1.5)];
    const bob = api.Bodies.circle(length * Math.sin(angle), length * Math.cos(angle), random(5, 30), {
        frictionAir: random(0, 0.005),
    });
    let reach = 0;
    run(api, engineWith(api, bob, api.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: bob })), 600, (step) => {
        reach = step > 350 ? Math.max(reach, Math.abs(bob.position.x)) : 0;
    });
    return reach;
});

family("two bodies that whirl on a rod slow down as fast", 0.05, 0, (api, random) => {
    const [bodyA, bodyB] = [0, random(70, 200)].map((x) => api.Bodies.circle(x, 0, random(5, 30), { frictionAir: 0 }));
    const engine = engineWith(api, bodyA, bodyB, api.Constraint.create({ bodyA, bodyB }));
    engine.gravity.y = 0;
    api.Body.setVelocity(bodyB, { x: 0, y: random(4, 15) });
    run(api, engine, 300);
    return api.Vector.magnitude(api.Vector.sub(bodyA.velocity, bodyB.velocity));
});
