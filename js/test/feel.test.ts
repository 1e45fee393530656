// The same programs on carom and on Matter 0.20 must move alike.
import type Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Api, assertNear, assertWithin, engineWith, floor, onBoth, run } from "./support";

type Shape = (api: Api, options: Carom.IBodyDefinition) => Carom.Body;

/** Each rests on the floor. */
const SHAPES = {
    ball: ({ Bodies }, options) => Bodies.circle(0, -30, 30, options),
    box: ({ Bodies }, options) => Bodies.rectangle(0, -20, 40, 40, options),
    plank: ({ Bodies }, options) => Bodies.rectangle(0, -10, 80, 20, options),
    player: ({ Bodies }, options) => Bodies.rectangle(0, -20, 30, 40, { ...options, inertia: Infinity }),
} satisfies Record<string, Shape>;

for (const frictionAir of [0, 0.01, 0.05, 0.3]) {
    test(`free flight with frictionAir ${frictionAir} agrees within 1% after two seconds`, () => {
        for (const velocity of [
            { x: 0, y: 0 },
            { x: 8, y: -5 },
            { x: -15, y: -10 },
        ]) {
            const [actual, expected] = onBoth((api) => {
                const body = api.Bodies.rectangle(0, 0, 40, 20, { frictionAir });
                api.Body.setVelocity(body, velocity);
                api.Body.setAngularVelocity(body, 0.1);
                run(api, engineWith(api, body), 120);
                return body;
            });
            for (const name of ["position", "velocity"] as const) {
                const error = Math.hypot(actual[name].x - expected[name].x, actual[name].y - expected[name].y);
                assertNear(error, 0, 0.01 * Math.hypot(expected[name].x, expected[name].y), `the error in ${name}`);
            }
            assertNear(actual.angle, expected.angle, 0.01 * Math.max(expected.angle, 4), "the angle");
        }
    });
}

test("forces, torques and both time scales act as in Matter", () => {
    const [actual, expected] = onBoth((api) => {
        const body = api.Bodies.rectangle(0, 0, 40, 20, { timeScale: 0.5 });
        const engine = engineWith(api, body);
        engine.timing.timeScale = 0.8;
        engine.gravity.x = -0.5;
        run(api, engine, 240, () => {
            api.Body.applyForce(body, { x: body.position.x, y: body.position.y - 3 }, { x: 0.002, y: 0 });
        });
        return [body.position.x, body.position.y, body.angle, body.speed, engine.timing.timestamp];
    });
    actual.forEach((value, i) => {
        assertWithin(1, [value, expected[i]], `value ${i}`);
    });
});

for (const [name, restitution] of [
    ["ball", 0.3],
    ["ball", 0.5],
    ["ball", 0.8],
    ["ball", 1],
    ["player", 0.6],
    ["box", 0.8],
    ["box", 1],
] as const) {
    test(`a ${name} with restitution ${restitution} first bounces within 10% as high`, () => {
        const heights = onBoth((api) => {
            const body = SHAPES[name](api, { restitution });
            const rest = body.position.y;
            api.Body.translate(body, { x: 0, y: -300 });
            let height = 0;
            let bounced = false;
            run(api, engineWith(api, body, floor(api)), 150, () => {
                bounced ||= body.velocity.y < 0;
                height = bounced ? Math.max(height, rest - body.position.y) : 0;
            });
            return height;
        });
        assertWithin(10, heights, "the height");
    });
}

test("a ball keeps its speed along a wall that it bounces off", () => {
    const speeds = onBoth((api) => {
        const ball = api.Bodies.circle(0, -80, 30, { restitution: 1, frictionAir: 0 });
        const engine = engineWith(api, ball, floor(api));
        engine.gravity.y = 0;
        api.Body.setVelocity(ball, { x: 6, y: 6 });
        run(api, engine, 30);
        assert.ok(ball.velocity.y < -5);
        return ball.velocity.x;
    });
    assertWithin(10, speeds);
});

for (const [name, friction] of [
    ["box", 0.1],
    ["plank", 0.1],
    ["player", 0.1],
    ["box", 0.01],
    ["box", 0.001],
    ["player", 0.0005],
    ["player", 0.3],
] as const) {
    test(`a ${name} with friction ${friction} slides within 10% as far`, () => {
        for (const speed of [3, 5, 10]) {
            const distances = onBoth((api) => {
                const body = SHAPES[name](api, { friction });
                const engine = engineWith(api, body, floor(api));
                run(api, engine, 30);
                api.Body.setVelocity(body, { x: speed, y: 0 });
                run(api, engine, 300);
                return body.position.x;
            });
            assertNear(distances[0], distances[1], 0.1 * distances[1] + speed, `the distance from speed ${speed}`);
        }
    });
}

test("a slight friction holds a box on a gentle slope, and not on a steep one", () => {
    for (const [slope, holds] of [
        [0.15, true],
        [0.6, false],
    ] as const) {
        const distances = onBoth((api) => {
            const box = SHAPES.box(api, { friction: 0.001 });
            const engine = engineWith(api, box, floor(api));
            Object.assign(engine.gravity, { x: Math.sin(slope), y: Math.cos(slope) });
            run(api, engine, 300);
            return box.position.x;
        });
        assert.deepEqual(
            distances.map((distance) => distance < 50),
            [holds, holds],
        );
    }
});

test("friction does not grow with a load that hangs from a constraint", () => {
    const distances = onBoth((api) => {
        const sled = SHAPES.plank(api, {});
        const load = api.Bodies.circle(0, -10, 5, { density: 0.1, collisionFilter: { mask: 0 } });
        const engine = engineWith(api, sled, load, api.Constraint.create({ bodyA: sled, bodyB: load }), floor(api));
        run(api, engine, 30);
        for (const body of [sled, load]) {
            api.Body.setVelocity(body, { x: 10, y: 0 });
        }
        run(api, engine, 300);
        return sled.position.x;
    });
    assertWithin(30, distances, "the distance");
});

/** In steps, between the first and third crossings of the final level. */
function periodOf(heights: number[], level: number): number {
    const crossings = heights.flatMap((height, i) => {
        const [before, after] = [height - level, heights[i + 1] - level];
        return before * after < 0 ? [i + before / (before - after)] : [];
    });
    return crossings[2] - crossings[0];
}

for (const [stiffness, damping] of [
    [0.0005, 0],
    [0.001, 0.01],
    [0.01, 0],
    [0.01, 0.05],
    [0.05, 0],
    [0.1, 0],
]) {
    test(`a constraint of stiffness ${stiffness} and damping ${damping} has Matter's period and sag within 5%`, () => {
        const [actual, expected] = onBoth((api) => {
            const bob = api.Bodies.circle(0, 100, 15, { density: 0.01 });
            const spring = api.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: bob, stiffness, damping });
            api.Body.translate(bob, { x: 0, y: 20 });
            const stretches: number[] = [];
            run(api, engineWith(api, bob, spring), 1200, () => stretches.push(bob.position.y - 100));
            const sag = bob.position.y - 100;
            return { sag, period: periodOf(stretches, sag) };
        });
        assertWithin(5, [actual.sag, expected.sag], "the sag");
        assertWithin(5, [actual.period, expected.period], "the period");
    });
}

test("a pendulum on a rigid constraint swings in Matter's time, and its point turns with it", () => {
    const [actual, expected] = onBoth((api) => {
        const bob = api.Bodies.rectangle(60, 190, 30, 30, { frictionAir: 0 });
        const rod = api.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: bob, pointB: { x: -3, y: -10 } });
        const xs: number[] = [];
        run(api, engineWith(api, bob, rod), 400, () => xs.push(bob.position.x));
        const turned = api.Vector.rotate({ x: -3, y: -10 }, bob.angle);
        assertNear(api.Vector.magnitude(api.Vector.sub(rod.pointB, turned)), 0, 0.1);
        assertNear(api.Constraint.currentLength(rod), rod.length, 0.2);
        return periodOf(xs, 0);
    });
    assertWithin(3, [actual, expected]);
});

type Mover = (api: Api, platform: Carom.Body) => unknown;

const PLATFORMS: Record<string, Mover> = {
    "moved with updateVelocity carries its rider": ({ Body }, body) => {
        Body.translate(body, { x: 1, y: 0 }, true);
    },
    "moved without it slides from under its rider": ({ Body }, body) => {
        Body.translate(body, { x: 1, y: 0 });
    },
    "given only a velocity is a conveyor": ({ Body }, body) => {
        Body.setVelocity(body, { x: 1, y: 0 });
    },
    "moved upwards lifts its rider": ({ Body }, body) => {
        Body.translate(body, { x: 0, y: -2 });
    },
};

for (const [name, move] of Object.entries(PLATFORMS)) {
    test(`a static body ${name}`, () => {
        const [actual, expected] = onBoth((api) => {
            const [platform, rider] = [floor(api), SHAPES.plank(api, {})];
            const engine = engineWith(api, platform, rider);
            run(api, engine, 20);
            api.Events.on(engine, "beforeUpdate", () => move(api, platform));
            run(api, engine, 100);
            return rider.position;
        });
        assertNear(actual.x, expected.x, 3, "x");
        assertNear(actual.y, expected.y, 3, "y");
    });
}

test("a ball comes off a paddle that is moved towards it as fast as in Matter", () => {
    for (const [speed, restitution, rise, updateVelocity] of [
        [5, 1, 2, false],
        [12, 0.7, 3, false],
        [12, 1, 3, true],
        [30, 1, 5, false],
    ] as const) {
        const [actual, expected] = onBoth((api) => {
            const paddle = api.Bodies.rectangle(0, 350, 400, 100, { isStatic: true });
            const ball = api.Bodies.circle(0, 0, 8, { restitution, friction: 0, frictionAir: 0, inertia: Infinity });
            const engine = engineWith(api, paddle, ball);
            engine.gravity.y = 0;
            api.Body.setVelocity(ball, { x: 0, y: speed });
            run(api, engine, 70, () => {
                api.Body.translate(paddle, { x: 1, y: -rise }, updateVelocity);
            });
            return ball.velocity.y;
        });
        assertWithin(2, [actual, expected], `at ${speed} on ${rise}`);
    }
});

test("a chain whose links start apart closes no more violently than in Matter", () => {
    const [actual, expected] = onBoth((api) => {
        const collisionFilter = { group: -1 };
        const chain = api.Composites.stack(0, 0, 30, 1, 10, 0, (x, y) =>
            api.Bodies.rectangle(x, y, 50, 20, { collisionFilter }),
        );
        api.Composites.chain(chain, 0.3, 0, -0.3, 0, { stiffness: 1, length: 0 });
        let longestStride = 0;
        const [end] = chain.bodies;
        let { x } = end.position;
        run(api, engineWith(api, chain), 120, () => {
            longestStride = Math.max(longestStride, Math.abs(end.position.x - x));
            ({ x } = end.position);
        });
        const gaps = chain.constraints.map((constraint) => api.Constraint.currentLength(constraint));
        return { longestStride, gap: Math.max(...gaps) };
    });
    assert.ok(actual.longestStride < expected.longestStride, `${actual.longestStride} px in one update`);
    assert.ok(actual.gap < 0.5, `a gap of ${actual.gap} px`);
});
