// What a program does by putting things in place: bodies, platforms and the ends of constraints.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Api, assertWithin, engineWith, family, floor, player, run, seededRandom } from "./support";

function wall({ Bodies }: Api, x: number, y: number, width: number, height: number): Carom.Body {
    return Bodies.rectangle(x, y, width, height, { isStatic: true });
}

function weightless(engine: Carom.Engine): Carom.Engine {
    engine.gravity.y = 0;
    return engine;
}

/** Calls `move` before each update. */
function drive(api: Api, engine: Carom.Engine, steps: number, move: (step: number) => void): void {
    for (let step = 1; step <= steps; step++) {
        move(step);
        run(api, engine, 1);
    }
}

function translate(api: Api, engine: Carom.Engine, body: Carom.Body, by: Carom.Vector, steps: number): void {
    drive(api, engine, steps, () => {
        api.Body.translate(body, by);
    });
}

family("a wall stops a player who is moved by translation", 0, 0.5, (api, random) => {
    const hero = player(api);
    const engine = engineWith(api, floor(api), wall(api, 60, 0, random(10, 60), 400), hero);
    translate(api, engine, hero, { x: random(1, 14), y: 0 }, 120);
    return hero.position.x;
});

family("such a player shoves a crate at half its stride", 0.1, 0, (api, random) => {
    const [hero, crate] = [player(api), api.Bodies.rectangle(55, -25, 80, 50, { density: random(0.0005, 0.02) })];
    translate(api, engineWith(api, floor(api), hero, crate), hero, { x: random(2, 8), y: 0 }, 100);
    return crate.position.x;
});

family("a body that is dragged by its position pushes another, and gives it no speed", 0, 1, (api, random) => {
    const [held, other] = [api.Bodies.rectangle(0, 0, 40, 40), api.Bodies.rectangle(50, 0, 40, random(30, 80))];
    const engine = weightless(engineWith(api, held, other));
    const stride = random(4, 14);
    drive(api, engine, 40, (step) => {
        api.Body.setPosition(held, { x: stride * step, y: 0 });
    });
    run(api, engine, 60);
    return other.position.x;
});

family("a body that is made in the ground is out of it after one update", 0, 0.3, (api, random) => {
    const box = api.Bodies.rectangle(0, random(-10, 25), random(30, 80), random(25, 60));
    run(api, engineWith(api, floor(api), box), 1);
    return box.position.y;
});

family("a body that is made in the middle of a wall leaves it the way that it falls", 0, 0, (api, random) => {
    const wall = api.Bodies.rectangle(0, 0, 800, random(10, 100), { isStatic: true });
    const [x, size] = [random(-200, 200), random(20, 80)];
    const body = random(0, 1) < 0.5 ? api.Bodies.rectangle(x, 0, size, size) : api.Bodies.circle(x, 0, size / 2);
    const engine = engineWith(api, wall, body);
    engine.gravity.y = random(0.2, 2) * (random(0, 1) < 0.5 ? -1 : 1);
    run(api, engine, 30);
    return Math.sign(body.position.y);
});

family("a body that grows stays on the ground", 0, 0.3, (api, random) => {
    const box = api.Bodies.rectangle(0, -10, 20, 20);
    const growth = random(1.03, 1.06);
    drive(api, engineWith(api, floor(api), box), 35, () => {
        api.Body.scale(box, growth, growth);
    });
    return box.position.y;
});

test("what is made inside a body throws it through no wall, however thin", () => {
    for (let seed = 1; seed <= 40; seed++) {
        const random = seededRandom(seed * 1_000_003);
        const [radius, room] = [random(3, 15), random(0, 30)];
        const ball = Carom.Bodies.circle(-radius - room, 0, radius);
        const engine = weightless(engineWith(Carom, wall(Carom, 1, 0, 2, 2000), ball));
        run(Carom, engine, 2);
        const size = random(40, 150);
        Carom.Composite.add(engine.world, Carom.Bodies.circle(-size - random(1, 10), 0, size));
        run(Carom, engine, 30);
        assert.ok(ball.position.x < 0, `seed ${seed} left the ball at ${ball.position.x}`);
    }
});

family("a stack stays on a lift that stops", 0, 3, (api, random) => {
    const lift = wall(api, 0, 10, 200, 20);
    const stack = Array.from({ length: Math.floor(random(1, 6)) }, (_, i) =>
        api.Bodies.rectangle(0, -15 - 30 * i, 60, 30),
    );
    const engine = engineWith(api, lift, ...stack);
    run(api, engine, 20);
    translate(api, engine, lift, { x: 0, y: -random(1, 6) }, 60);
    let highest = 0;
    run(api, engine, 30, () => (highest = Math.min(highest, ...stack.map(({ position }) => position.y))));
    return highest;
});

family("what a static body pushes along stops when that does", 0.02, 0, (api, random) => {
    const pusher = wall(api, 0, -30, 40, 58);
    const crates = [70, 130].map((x) => api.Bodies.rectangle(x, -20, 40, 40));
    const engine = engineWith(api, floor(api), pusher, ...crates);
    translate(api, engine, pusher, { x: random(1, 5), y: 0 }, 100);
    run(api, engine, 100);
    return crates[1].position.x;
});

family("so does a row that it gathers up as it goes", 0.1, 0, (api, random) => {
    const pusher = wall(api, 0, 0, 60, 120);
    const [size, gap, stride] = [random(25, 50), random(2, 5), random(3, 8)];
    const crates = [0, 1, 2].map((i) => api.Bodies.rectangle(100 + i * (size + gap), 0, size, size));
    const engine = weightless(engineWith(api, pusher, ...crates));
    translate(api, engine, pusher, { x: stride, y: 0 }, Math.floor(300 / stride));
    run(api, engine, 100);
    return crates[2].position.x;
});

family(
    "a static blade that is turned with no velocity sweeps a ball aside, and does not throw it",
    0.15,
    0,
    (api, random) => {
        const [blade, radius, turn] = [wall(api, 0, 0, 300, 20), random(10, 20), random(0.04, 0.1)];
        const ball = api.Bodies.circle(random(50, 100), 25 + radius, radius);
        const engine = weightless(engineWith(api, blade, ball));
        drive(api, engine, Math.floor(1 / turn), () => {
            api.Body.rotate(blade, turn);
        });
        run(api, engine, 100);
        return api.Vector.magnitude(ball.position);
    },
);

for (const updatesVelocity of [false, true]) {
    family(
        `a static wheel ${updatesVelocity ? "carries a rider with" : "leaves a rider without"} updateVelocity`,
        0.2,
        2,
        (api, random) => {
            const [radius, turn] = [random(200, 300), random(0.002, 0.005)];
            const wheel = api.Bodies.circle(0, radius, radius, { isStatic: true });
            const rider = api.Bodies.rectangle(0, -15, random(30, 80), 30, { inertia: Infinity });
            drive(api, engineWith(api, wheel, rider), 40, () => {
                api.Body.rotate(wheel, turn, undefined, updatesVelocity);
            });
            return rider.position.x;
        },
    );
}

test("scrolling the whole world does not change a bounce", () => {
    const heightWith = (stride: Carom.Vector): number => {
        const [ground, ball] = [floor(), Carom.Bodies.circle(0, -300, 15, { restitution: 0.8 })];
        const engine = engineWith(Carom, ground, ball);
        let height = 0;
        drive(Carom, engine, 120, (step) => {
            Carom.Composite.translate(engine.world, stride);
            height = step > 60 ? Math.max(height, ground.bounds.min.y - ball.position.y) : 0;
        });
        return height;
    };
    const still = heightWith({ x: 0, y: 0 });
    assert.ok(still > 100, `it bounced by ${still} px`);
    const random = seededRandom(3);
    for (let trial = 0; trial < 12; trial++) {
        assertWithin(1, [heightWith({ x: random(-8, 8), y: random(-8, 8) }), still], `trial ${trial}`);
    }
});

family("a rigid constraint whose end is moved throws its body", 0.02, 0, (api, random) => {
    const box = api.Bodies.rectangle(0, 0, 40, 40);
    const hand = api.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: box, length: 0, stiffness: random(0.5, 1) });
    const engine = engineWith(api, box, hand);
    const stride = random(3, 40);
    drive(api, engine, 30, () => (hand.pointA.x += stride));
    api.Composite.remove(engine.world, hand);
    run(api, engine, 30);
    return box.position.x;
});

family("a winch lifts a heavy load on a light hook", 0, 2, (api, random) => {
    const side = random(20, 80);
    const [hook, load] = [api.Bodies.rectangle(0, 300, 10, 10), api.Bodies.rectangle(0, 360, side, side)];
    const rope = api.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: hook });
    const engine = engineWith(api, hook, load, rope, api.Constraint.create({ bodyA: hook, bodyB: load }));
    const stride = random(0.5, 3);
    drive(api, engine, 80, () => (rope.length -= stride));
    return load.position.y;
});

test("a snapshot that is taken while overlap is being pushed out goes on with the same bits", () => {
    const random = seededRandom(5);
    const lift = floor();
    const engine = engineWith(Carom, lift);
    for (let i = 0; i < 30; i++) {
        Carom.Composite.add(engine.world, Carom.Bodies.rectangle(random(-20, 20), random(-40, 0), 30, 30));
    }
    translate(Carom, engine, lift, { x: 0, y: -2 }, 2);
    const twin = Carom.Engine.create();
    Carom.Engine.restore(twin, Carom.Engine.snapshot(engine).toBytes());
    const [own, twins] = [engine, twin].map((each) => {
        translate(Carom, each, each.world.bodies[0], { x: 0, y: -2 }, 60);
        return each.world.bodies.map(({ position }) => position);
    });
    assert.deepEqual(twins, own);
});

family("a flail whose handle is moved by its position gains speed", 0.02, 0, (api, random) => {
    const [bodyA, bodyB] = [api.Bodies.circle(0, 0, 15), api.Bodies.circle(-random(70, 120), 0, random(6, 12))];
    const engine = engineWith(api, bodyA, bodyB, api.Constraint.create({ bodyA, bodyB }));
    const [radius, rate] = [random(15, 30), random(0.05, 0.15)];
    engine.gravity.y = 0;
    let distance = 0;
    run(api, engine, 60, (step) => {
        api.Body.setPosition(bodyA, { x: radius * Math.sin(rate * step), y: radius * (1 - Math.cos(rate * step)) });
        api.Body.setVelocity(bodyA, { x: 0, y: 0 });
        distance += bodyB.speed;
    });
    return distance;
});

family("a truck with a trailer that is steered by its angle turns as far", 0.05, 0, (api, random) => {
    const truck = api.Bodies.rectangle(0, 0, 60, 30, { frictionAir: 0.1 });
    // With a hitch far outside a short trailer, Matter's own solver is unstable.
    const trailer = api.Bodies.rectangle(-80, 0, 75, 30, { frictionAir: 0.1 });
    const hitch = { bodyA: truck, pointA: { x: -35, y: 0 }, bodyB: trailer, pointB: { x: 45, y: 0 }, length: 0 };
    const engine = engineWith(api, truck, trailer, api.Constraint.create({ ...hitch, stiffness: random(0.7, 1) }));
    const speed = random(2, 6);
    const steering = speed / random(200, 600); // In a tighter turn it jackknifes.
    engine.gravity.y = 0;
    run(api, engine, 150, () => {
        api.Body.setVelocity(truck, api.Vector.rotate({ x: speed, y: 0 }, truck.angle));
        api.Body.rotate(truck, steering);
    });
    return truck.angle;
});

family("a shot that a handler puts away does not knock its target back", 0.1, 0.15, (api, random) => {
    const target = api.Bodies.rectangle(200, 0, 40, 60);
    const shot = api.Bodies.circle(0, random(-10, 10), random(6, 12), { density: 0.01, restitution: random(0, 0.8) });
    const engine = engineWith(api, target, shot);
    engine.gravity.y = 0;
    api.Body.setVelocity(shot, { x: random(5, 10), y: 0 });
    const store = { x: random(-500, 500), y: random(1000, 3000) };
    api.Events.on(engine, "collisionStart", () => {
        api.Body.setPosition(shot, store);
    });
    run(api, engine, 60);
    assert.ok(shot.position.y > 900);
    return target.speed;
});

family("a static pad launches a body at the velocity that it is given, though it stays put", 0.05, 3, (api, random) => {
    const [pad, options, y] = [
        floor(api),
        { restitution: Math.max(random(-0.3, 0.6), 0) },
        -20 - Math.max(random(-50, 80), 0),
    ];
    const body =
        random(0, 1) < 0.5 ? api.Bodies.rectangle(0, y, 40, 40, options) : api.Bodies.circle(0, y, 20, options);
    api.Body.setVelocity(pad, { x: 0, y: -random(5, 12) });
    let top = 0;
    run(api, engineWith(api, pad, body), 80, () => (top = Math.min(top, body.velocity.y < 0 ? body.position.y : 0)));
    return top;
});

family("a static propeller strikes at its angularVelocity, though it is turned more slowly", 0.2, 0, (api, random) => {
    const [blade, radius] = [api.Bodies.rectangle(0, 0, 550, 30, { isStatic: true }), random(20, 100)];
    const ball = api.Bodies.circle(-random(100, 220), -radius - random(60, 150), radius);
    const [turn, excess] = [random(0.03, 0.06), random(1.8, 2.5)];
    let fastest = 0;
    run(api, engineWith(api, blade, ball), 30, (step) => {
        api.Body.setAngle(blade, step * turn);
        api.Body.setAngularVelocity(blade, excess * turn);
        fastest = Math.max(fastest, ball.speed);
    });
    return fastest;
});

family(
    "a lift that is lowered with no velocity gives its rider none, and so drops away from it",
    0.3,
    1,
    (api, random) => {
        const [lift, rider, speed] = [floor(api), player(api), random(1, 4)];
        let gap = 0;
        run(api, engineWith(api, lift, rider), 240, () => {
            gap += (lift.bounds.min.y - 20 - rider.position.y) / 240;
            api.Body.translate(lift, { x: 0, y: speed });
        });
        return gap;
    },
);
