// Matter's laws, over families of seeded scenes such as games make. Matter 0.20 gives the expected values.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import {
    type Api,
    assertNear,
    assertSameOnBoth,
    engineWith,
    family,
    floor,
    onBoth,
    player,
    run,
    seededRandom,
    STEP,
} from "./support";

function walk(api: Api, engine: Carom.Engine, body: Carom.Body, speed: number, steps: number): number {
    const start = body.position.x;
    api.Events.on(engine, "beforeUpdate", () => {
        api.Body.setVelocity(body, { x: speed, y: body.velocity.y });
    });
    run(api, engine, steps);
    return body.position.x - start;
}

family("a player walks at the speed that is set, whatever the friction", 0.01, 0, (api, random) => {
    const hero = player(api, { friction: random(0, 1), density: random(0.0005, 0.01) });
    return walk(api, engineWith(api, floor(api), hero), hero, random(0.2, 8), 120);
});

family("a player climbs a slope", 0.1, 0, (api, random) => {
    const slope = api.Bodies.rectangle(0, 60, 4000, 40, { isStatic: true, angle: -random(0.1, 0.75) });
    const hero = player(api, { chamfer: { radius: 8 } });
    const engine = engineWith(api, slope, hero);
    run(api, engine, 30);
    return walk(api, engine, hero, random(2, 6), 120);
});

family("a player seen from above slides along a wall", 0.02, 0, (api, random) => {
    const hero = api.Bodies.circle(0, -14, 14, { inertia: Infinity, friction: random(0, 1) });
    const engine = engineWith(api, floor(api), hero);
    const velocity = { x: random(0.5, 5), y: random(0.5, 5) };
    engine.gravity.y = 0;
    run(api, engine, 120, () => {
        api.Body.setVelocity(hero, velocity);
    });
    return hero.position.x;
});

family("a player shoves a crate of any weight", 0.1, 0, (api, random) => {
    const [hero, size] = [player(api), random(45, 150)];
    const crate = api.Bodies.rectangle(20 + size / 2, -size / 2, size, size);
    return walk(api, engineWith(api, floor(api), hero, crate), hero, random(1.5, 6), 180);
});

family("a player shoves a crate that is too heavy to gain any speed at half its walk", 0.1, 0, (api, random) => {
    const [hero, size] = [player(api), random(80, 150)];
    const crate = api.Bodies.rectangle(20 + size / 2, -size / 2, size, size, { density: random(0.1, 0.3) });
    return walk(api, engineWith(api, floor(api), hero, crate), hero, random(1, 3), 180);
});

family("a player shoves a long row of rough, heavy crates along", 0.35, 0, (api, random) => {
    const [hero, size] = [player(api), random(60, 100)];
    const crates = Array.from({ length: 4 }, (_, i) =>
        api.Bodies.rectangle(20 + size * (i + 0.5), -size / 2, size, size, { density: 0.02, friction: 0.5 }),
    );
    return walk(api, engineWith(api, floor(api), hero, ...crates), hero, random(1.5, 3), 180);
});

family("a player who is driven by a force shoves a heavy crate", 0.15, 2, (api, random) => {
    const hero = player(api, { friction: 0.002, frictionAir: random(0.01, 0.15), density: 0.004 });
    const size = random(130, 200);
    const crate = api.Bodies.rectangle(14 + size / 2, -size / 2, size, size, { friction: random(0.04, 0.1) });
    const push = (random(0.3, 1.5) * hero.mass) / STEP ** 2;
    run(api, engineWith(api, floor(api), hero, crate), 90, () => (hero.force.x = push));
    return hero.position.x;
});

family("two players who push each other with equal forces stay where they met", 0, 1, (api, random) => {
    const [left, right] = [-12, 12].map((x) => player(api, { position: { x, y: -20 }, friction: 0.002 }));
    const push = (random(0.3, 2) * left.mass) / STEP ** 2;
    run(api, engineWith(api, floor(api), left, right), 90, () => {
        [left.force.x, right.force.x] = [push, -push];
    });
    return left.position.x + right.position.x;
});

family("a player climbs a kerb that is lower than its stride, and no other", 0.02, 1, (api, random) => {
    const stride = random(3, 8);
    const height = stride * (random(0, 1) < 0.5 ? random(0.2, 0.8) : random(1.2, 3));
    const [kerb, hero] = [api.Bodies.rectangle(1100, 0, 2000, 2 * height, { isStatic: true }), player(api)];
    return walk(api, engineWith(api, floor(api), kerb, hero), hero, stride, 60);
});

// With under a pixel left on the ledge, either engine may slip off an update before the other.
test("a player who walks off a ledge mostly starts to fall in the same update", () => {
    for (const step of [STEP, STEP / 2]) {
        const [actual, expected] = onBoth((api) => {
            const random = seededRandom(49_979_687);
            return Array.from({ length: 200 }, () => {
                const hero = player(api, { position: { x: -random(60, 90), y: -20 }, friction: random(0, 0.1) });
                const engine = engineWith(api, api.Bodies.rectangle(-500, 50, 1000, 100, { isStatic: true }), hero);
                const speed = random(3, 10);
                engine.gravity.y = random(0.5, 2);
                while (hero.position.y < 0 && engine.timing.timestamp < 2000) {
                    api.Body.setVelocity(hero, { x: speed, y: hero.velocity.y });
                    api.Engine.update(engine, step);
                }
                return engine.timing.timestamp;
            });
        });
        const alike = actual.filter((time, trial) => time === expected[trial]).length;
        assert.ok(alike >= 140, `${alike} of 200 falls are alike, in updates of ${step} ms`);
    }
});

family("a narrow player runs over tiles at the speed that is set", 0.02, 0, (api, random) => {
    const size = random(16, 48);
    const tiles = Array.from({ length: 60 }, (_, i) =>
        api.Bodies.rectangle(size * i, size / 2, size, size, { isStatic: true }),
    );
    const width = random(6, 16);
    const hero = api.Bodies.rectangle(0, -10, width, 20, { inertia: Infinity });
    const engine = engineWith(api, ...tiles, hero);
    run(api, engine, 10);
    return walk(api, engine, hero, width * random(0.2, 1.5), 60);
});

family("a player walks over the gaps between crates", 0.02, 0, (api, random) => {
    const pitch = random(42, 52);
    const crates = Array.from({ length: 14 }, (_, i) => api.Bodies.rectangle(pitch * i, -20, 40, 40));
    const hero = player(api, { position: { x: 0, y: -60 } });
    const engine = engineWith(api, floor(api), ...crates, hero);
    run(api, engine, 10);
    return walk(api, engine, hero, random(1, 5), 100);
});

test("a truck that is driven by its velocity drags its load along", () => {
    for (let seed = 1; seed <= 12; seed++) {
        const [actual, expected] = onBoth((api) => {
            const random = seededRandom(seed * 1_000_003);
            const truck = api.Bodies.rectangle(0, -20, 400, 40, { inertia: Infinity, friction: 0.8 });
            const load = api.Bodies.rectangle(0, -55, 30, 30, { friction: random(0.1, 0.8) });
            const engine = engineWith(api, floor(api), truck, load);
            run(api, engine, 10);
            const travel = walk(api, engine, truck, random(1, 4), 100);
            return load.position.x / travel;
        });
        assert.ok(actual > 0.7 * expected && actual < 1.02, `it went ${actual} of the way, and on Matter ${expected}`);
    }
});

family("a force walks a player", 0.15, 20, (api, random) => {
    const hero = player(api, { friction: random(0.001, 0.1), density: random(0.001, 0.006) });
    const push = (random(1.5, 3) * hero.mass) / STEP ** 2;
    run(api, engineWith(api, floor(api), hero), 90, () => (hero.force.x = push));
    return hero.position.x;
});

family("a slide is as long under any gravity and at any frame rate", 0.1, 0, (api, random) => {
    const plank = api.Bodies.rectangle(0, -10, random(50, 120), 20, { friction: random(0.01, 0.1) });
    const engine = engineWith(api, floor(api), plank);
    const rate = [30, 60, 120, 144][Math.floor(random(0, 4))];
    engine.gravity.y = random(0.3, 3);
    for (let step = 0; step < 4 * rate; step++) {
        api.Engine.update(engine, 1000 / rate);
        if (step === 20) {
            api.Body.setVelocity(plank, { x: 10, y: 0 });
        }
    }
    return plank.position.x;
});

family("a shot knocks a block out of a tower, whatever the friction", 0.2, 0, (api, random) => {
    const [size, friction, count] = [random(40, 70), random(0.05, 1), Math.floor(random(3, 6))];
    const blocks = Array.from({ length: count }, (_, i) =>
        api.Bodies.rectangle(0, -(i + 0.5) * size, size, size, { friction }),
    );
    const shot = api.Bodies.circle(-100, -1.5 * size, 15, {
        density: random(0.004, 0.02),
        restitution: random(0, 0.8),
    });
    const engine = engineWith(api, floor(api), ...blocks);
    run(api, engine, 60);
    api.Composite.add(engine.world, shot);
    api.Body.setVelocity(shot, { x: random(8, 20), y: -1 });
    while (blocks[1].velocity.x < 0.5 && engine.timing.timestamp < 2000) {
        run(api, engine, 1);
    }
    return blocks[1].velocity.x;
});

family("a spinning ball rolls away", 0.15, 0, (api, random) => {
    const radius = random(12, 40);
    const [ball, spin] = [api.Bodies.circle(0, -radius, radius, { friction: random(0.1, 1) }), random(0.05, 0.2)];
    run(api, engineWith(api, floor(api), ball), 120, () => {
        api.Body.setAngularVelocity(ball, spin);
    });
    return ball.position.x;
});

family("a spring made of forces keeps Matter's path, at any drag and number of substeps", 0, 0.5, (api, random) => {
    const body = api.Bodies.circle(100, 0, 10, { frictionAir: random(0, 0.2) ** 2 });
    const engine = Object.assign(engineWith(api, body), { substeps: Math.ceil(random(0, 16)) });
    const stiffness = random(2e-5, 1e-3) * body.mass;
    run(api, engine, 300, () => {
        api.Body.applyForce(body, body.position, api.Vector.mult(body.position, -stiffness));
    });
    return body.position.x + body.position.y;
});

family("a fall has Matter's terminal speed, at any drag and number of substeps", 0.001, 0, (api, random) => {
    const body = api.Bodies.circle(0, 0, 10, { frictionAir: random(0.05, 0.9) });
    run(api, Object.assign(engineWith(api, body), { substeps: Math.ceil(random(0, 16)) }), 200);
    return body.position.y * body.velocity.y;
});

family("a sling lets go at Matter's speed", 0.01, 0, (api, random) => {
    const stone = api.Bodies.polygon(-random(50, 150), random(0, 60), 8, 20);
    const band = api.Constraint.create({
        pointA: { x: 0, y: 0 },
        bodyB: stone,
        stiffness: random(0.05, 0.6) ** 2,
        length: 0,
    });
    const engine = Object.assign(engineWith(api, stone, band), { constraintIterations: 2 });
    while (stone.position.x < 3 && engine.timing.timestamp < 1000) {
        run(api, engine, 1);
    }
    band.bodyB = null;
    run(api, engine, 10);
    return stone.position.x;
});

family("two springs share a body by their order in the world, whatever it held before", 0.001, 0.01, (api, random) => {
    const stone = api.Bodies.circle(0, 0, random(5, 30));
    const spring = (x: number): Carom.Constraint =>
        api.Constraint.create({ pointA: { x, y: 0 }, bodyB: stone, stiffness: random(0.05, 0.4), length: 0 });
    const former = Array.from({ length: random(2, 6) }, () => spring(0));
    const engine = engineWith(api, stone, ...former);
    run(api, engine, 1);
    api.Composite.remove(engine.world, former.slice(random(0, 2)));
    api.Composite.add(engine.world, [spring(0), spring(random(50, 300))]);
    run(api, engine, 200);
    return stone.position.x;
});

family("a cloth hangs as low", 0.03, 0, (api, random) => {
    const thread = { stiffness: random(0.03, 0.3) };
    const cloth = api.Composites.softBody(0, 0, 6, 6, 5, 5, false, 8, { collisionFilter: { group: -1 } }, thread);
    cloth.bodies.slice(0, 6).forEach((body) => (body.isStatic = true));
    run(api, engineWith(api, cloth), 200);
    return cloth.bodies[35].position.y;
});

// Matter's circles of 10, 14, 18, 22 and 26 sides stand on a corner.
test("a ball that is dropped right on top of a round or pointed peg falls off, but stays on a flat one", () => {
    assertSameOnBoth((api) =>
        [10, 14, 18, 22, 40].flatMap((radius) =>
            [
                api.Bodies.circle(0, 0, 26, { isStatic: true }),
                api.Bodies.rectangle(0, 0, 40, 40, { isStatic: true, angle: Math.PI / 4 }),
                api.Bodies.rectangle(0, 0, 400, 40, { isStatic: true }),
            ].map((peg) => {
                const ball = api.Bodies.circle(0, -100 - 5 * radius, radius);
                run(api, engineWith(api, peg, ball), 240);
                return ball.position.y > 0;
            }),
        ),
    );
});

test("a box comes to rest on a planet", () => {
    const random = seededRandom(104_729);
    for (let trial = 0; trial < 12; trial++) {
        const radius = random(300, 2000);
        const box = Carom.Bodies.rectangle(random(-8, 8), -20, 40, 40);
        const engine = engineWith(Carom, Carom.Bodies.circle(0, radius, radius, { isStatic: true }), box);
        run(Carom, engine, 600);
        run(Carom, engine, 120, () => {
            assertNear(box.angularSpeed, 0, 1e-4, `the spin on a planet of ${radius}`);
        });
    }
});

family("a slick box starts down a board as soon as it tilts", 0.05, 0, (api, random) => {
    const board = api.Bodies.rectangle(0, 10, 2000, 20, { isStatic: true });
    const box = api.Bodies.rectangle(0, -15, 30, 30, { friction: 0 });
    const tilt = random(0.02, 0.1);
    run(api, engineWith(api, board, box), 240, (step) => {
        api.Body.setAngle(board, tilt * Math.min(step / 60, 1));
    });
    return box.position.x;
});

test("beads do not wedge among pegs", () => {
    const { Bodies, Composite } = Carom;
    const random = seededRandom(7919);
    const pegs = Array.from({ length: 66 }, (_, i) => {
        const row = Math.floor(i / 11);
        return Bodies.circle(80 * (i % 11) + 40 * (row % 2) - 400, 40 * row, 14, { isStatic: true });
    });
    const engine = engineWith(Carom, ...pegs);
    run(Carom, engine, 2400, (step) => {
        if (step % 15 === 0 && step <= 1500) {
            Composite.add(engine.world, Bodies.circle(random(-1, 1), -160, 11, { restitution: 0.5 }));
        }
    });
    const left = engine.world.bodies.filter(({ isStatic, position }) => !isStatic && position.y < 300);
    assert.ok(left.length <= 5, `${left.length} of 100 are left`);
});

test("a box does not creep down a slope, and a pile comes to rest", () => {
    const box = Carom.Bodies.rectangle(0, -10, 40, 20);
    const slope = engineWith(Carom, floor(), box);
    Object.assign(slope.gravity, { x: Math.sin(0.4), y: Math.cos(0.4) });
    run(Carom, slope, 600);
    assertNear(box.position.x, 0, 1);

    const pile = Carom.Composites.stack(0, -400, 6, 10, 1, 1, (x, y, column, row) =>
        Carom.Bodies.polygon(x + row, y, 3 + ((column + row) % 4), 15),
    );
    run(Carom, Object.assign(engineWith(Carom, floor(), pile), { enableSleeping: true }), 900);
    assert.ok(pile.bodies.every(({ isSleeping }) => isSleeping));
});

test("a tower stands under a gravity that is made of forces", () => {
    const boxes = Array.from({ length: 12 }, (_, i) => Carom.Bodies.rectangle(0, -20 - 40 * i, 40, 40));
    const engine = engineWith(Carom, floor(), ...boxes);
    engine.gravity.y = 0;
    run(Carom, engine, 600, () => {
        boxes.forEach((box) => (box.force.y = 0.0024 * box.mass));
    });
    assertNear(boxes[11].position.x, 0, 2);
    assertNear(boxes[11].position.y, -460, 3);
});

test("under physical laws, a slide follows Coulomb's and a bounce Newton's", () => {
    for (const gravity of [0.5, 2]) {
        const plank = Carom.Bodies.rectangle(0, -10, 80, 20, { friction: 0.3, frictionAir: 0 });
        const ball = Carom.Bodies.circle(-99, -310, 10, { restitution: 0.7, frictionAir: 0 });
        const engine = Carom.Engine.create({ laws: "physical", gravity: { y: gravity } });
        Carom.Composite.add(engine.world, [floor(), plank, ball]);
        Carom.Body.setVelocity(plank, { x: 5, y: 0 });
        let [bounced, height] = [false, 0];
        run(Carom, engine, 300, () => {
            bounced ||= ball.velocity.y < 0;
            height = bounced ? Math.max(height, -10 - ball.position.y) : 0;
        });
        const length = 300 ** 2 / (2 * 0.3 * 1000 * gravity);
        assertNear(plank.position.x, length, 0.03 * length);
        assertNear(height, 300 * 0.7 ** 2, 12);
    }
});

function reboundOffCrate(api: Api, engine: Carom.Engine, massRatio: number) {
    const crate = api.Bodies.rectangle(0, -30, 120, 60);
    const ball = api.Bodies.circle(0, -380, 20, { restitution: 0.8, frictionAir: 0 });
    api.Body.setMass(ball, massRatio * crate.mass);
    api.Composite.add(engine.world, [floor(api), crate, ball]);
    let [landed, height] = [false, 0];
    run(api, engine, 100, () => {
        landed ||= ball.position.y > -200 && ball.velocity.y < 0.1;
        height = landed ? Math.max(height, -80 - ball.position.y) : 0;
    });
    return height;
}

family("a ball on a crate rebounds off the crate's mass alone", 0.15, 12, (api, random) =>
    reboundOffCrate(api, engineWith(api), 0.05 * 100 ** random(0, 1)),
);

test("under physical laws, a ball on a crate rebounds as off the floor", () => {
    for (const massRatio of [0.1, 1, 10]) {
        assertNear(reboundOffCrate(Carom, Carom.Engine.create({ laws: "physical" }), massRatio), 300 * 0.8 ** 2, 15);
    }
});

family("a velocity that a collisionStart handler sets meets that update's friction", 0.05, 0.5, (api, random) => {
    const body = player(api, { friction: random(0.05, 1), position: { x: 0, y: -random(60, 200) } });
    const engine = engineWith(api, floor(api), body);
    const velocity = { x: random(7, 14), y: -random(3, 12) };
    let starts = 0;
    api.Events.on(engine, "collisionStart", () => {
        starts++;
        api.Body.setVelocity(body, velocity);
    });
    while (starts === 0) {
        run(api, engine, 1);
    }
    return body.velocity.x;
});

family("a rough body that bounces loses all of a slow slide", 0, 0.05, (api, random) => {
    const friction = random(0.5, 1);
    const options = { friction, frictionAir: 0, inertia: Infinity, restitution: random(0.6, 0.9) };
    const ball = api.Bodies.circle(0, -random(100, 300), random(8, 30), options);
    // More than the four iterations take by themselves.
    api.Body.setVelocity(ball, { x: friction * random(4.2, 5.3), y: 0 });
    const engine = engineWith(api, floor(api), ball);
    while (ball.velocity.y >= 0) {
        run(api, engine, 1);
    }
    return ball.velocity.x;
});

family("a player who walks slowly by force goes as far", 0.1, 0, (api, random) => {
    const hero = player(api, { density: random(0.001, 0.004) });
    const push = random(0.0012, 0.0035) * hero.mass;
    run(api, engineWith(api, floor(api), hero), 130, (step) => (hero.force.x = step > 10 ? push : 0));
    return hero.position.x;
});

family("a force that is nearly enough to outrun friction does not", 0.05, 0, (api, random) => {
    const hero = player(api, { friction: 0.02, density: random(0.001, 0.004) });
    const push = random(0.0016, 0.002) * hero.mass;
    run(api, engineWith(api, floor(api), hero), 130, (step) => (hero.force.x = step > 10 ? push : 0));
    return hero.position.x;
});

family("a light, rough body only creeps under a force", 0.1, 0, (api, random) => {
    const hero = player(api, { friction: random(0.5, 0.9), density: random(0.0004, 0.0008) });
    const push = random(0.001, 0.002) * hero.mass;
    run(api, engineWith(api, floor(api), hero), 130, (step) => (hero.force.x = step > 10 ? push : 0));
    return hero.position.x;
});
