// Bodies and constraints must behave as plain objects, with WebAssembly out of sight.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, engineWith, floor, Peer, run, seededRandom } from "./support";

const { Bodies, Body, Composite, Constraint, Engine } = Carom;

test("a body has all of Matter's fields as its own, and keeps the program's", () => {
    const owner = new Date();
    const body = Object.assign(Bodies.circle(1, 2, 3, { owner, stats: { lives: 3 } }), { score: 5 });
    run(Carom, engineWith(Carom, body), 1);
    const missing = Object.keys(Peer.Bodies.circle(1, 2, 3)).filter((name) => !Object.keys(body).includes(name));
    assert.deepEqual(missing, []);
    assert.deepEqual([Reflect.get(body, "owner"), Reflect.get(body, "stats"), body.score], [owner, { lives: 3 }, 5]);
    assert.deepEqual(JSON.parse(JSON.stringify(body.position)), { ...body.position });
    assert.deepEqual(Object.keys(body.position), ["x", "y"]);
});

test("objects that a program took once stay up to date", () => {
    const parts = [Bodies.rectangle(-20, 0, 20, 20), Bodies.rectangle(20, 0, 20, 20)];
    const body = Body.create({ parts, frictionAir: 0 });
    const { position, velocity, bounds, axes } = body;
    const [corner, partPosition] = [parts[1].vertices[0], parts[1].position];
    Body.setAngularVelocity(body, Math.PI / 2 / 60);
    run(Carom, engineWith(Carom, body), 60);
    assertNear(position.y, 500, 9);
    assertNear(velocity.y, 1000 / 60, 0.01);
    assertNear(partPosition.y, position.y + 20, 0.01);
    assertNear(corner.x, 10, 0.01);
    assertNear(corner.y, position.y + 10, 0.01);
    assertNear(bounds.min.y, position.y - 30, 0.01);
    assertNear(Math.abs(axes[0].x + axes[0].y), 1, 0.01);
});

/** Each is a direct write to a box at rest on the floor, and where the box must be a second later. */
const WRITES: Record<string, [write: (box: Carom.Body) => unknown, check: (box: Carom.Body) => boolean]> = {
    "collisionFilter.mask": [(box) => (box.collisionFilter.mask = 0), (box) => box.position.y > 300],
    "a partial collisionFilter": [
        (box) => Reflect.set(box, "collisionFilter", { group: -1 }),
        (box) => box.position.y < 0,
    ],
    // The hop ends its solid pair with the floor.
    isSensor: [(box) => [(box.isSensor = true), (box.positionPrev.y += 1.5)], (box) => box.position.y > 300],
    "position.x": [(box) => (box.position.x += 70), (box) => Math.abs(box.bounds.min.x - 50) < 0.1],
    position: [(box) => (box.position = { x: 70, y: -20 }), (box) => Math.abs(box.position.x - 70) < 0.1],
    positionPrev: [(box) => (box.positionPrev.y += 20), (box) => box.position.y < -300],
    angle: [(box) => (box.angle = Math.PI / 2), (box) => Math.abs(box.vertices[0].x - 20) < 0.1],
    "force.y": [(box) => (box.force.y = -0.1), (box) => box.position.y < -200 && box.force.y === 0],
    friction: [
        (box) => {
            box.friction = 0;
            Body.setVelocity(box, { x: 5, y: 0 });
        },
        (box) => box.position.x > 200,
    ],
    frictionAir: [
        (box) => [(box.frictionAir = 0.5), (box.collisionFilter.mask = 0)],
        (box) => Math.abs(box.position.y - 13) < 1,
    ],
    isStatic: [(box) => [(box.isStatic = true), (box.collisionFilter.mask = 0)], (box) => box.position.y < 0],
    vertices: [(box) => Carom.Vertices.scale(box.vertices, 1, 0.5), (box) => Math.abs(box.position.y + 10) < 0.5],
};

for (const [name, [write, check]] of Object.entries(WRITES)) {
    test(`assigning ${name} takes effect`, () => {
        const box = Bodies.rectangle(0, -20, 40, 40);
        const engine = engineWith(Carom, floor(), box);
        run(Carom, engine, 10);
        write(box);
        run(Carom, engine, 60);
        assert.ok(check(box), `the box is at ${JSON.stringify(box.position)}`);
    });
}

test("a removed body stays readable and usable, and goes on from where it was when added again", () => {
    const body = Bodies.circle(0, -1000, 10, { frictionAir: 0 });
    const engine = engineWith(Carom, floor(), body);
    run(Carom, engine, 30);
    const last = { ...body.position };
    Composite.remove(engine.world, body);
    run(Carom, engine, 30);
    assert.deepEqual(body.position, last);
    Body.translate(body, { x: 5, y: 0 });
    for (const next of [engine, Engine.create()]) {
        Composite.add(next.world, body);
        run(Carom, next, 15);
    }
    assert.equal(body.position.x, 5);
    assertNear(body.position.y, -1000 + ((1000 / 3600) * 60 * 61) / 2, 0.1);
});

test("a body that is added twice moves as if it were added once", () => {
    const [once, twice] = [0, 100].map((x) => Bodies.circle(x, 0, 10));
    run(Carom, engineWith(Carom, once, twice, twice), 20);
    assert.equal(twice.position.y, once.position.y);
});

test("two engines can take turns with one static body", () => {
    const ground = floor();
    const boxes = [0, 1].map(() => Bodies.rectangle(0, -100, 40, 40));
    const engines = boxes.map((box) => engineWith(Carom, ground, box));
    for (let step = 0; step < 120; step++) {
        Body.setPosition(ground, { x: 0, y: step < 10 ? 50 : 150 });
        engines.forEach((engine) => Engine.update(engine));
    }
    for (const box of boxes) {
        assertNear(box.position.y, 80, 0.5);
    }
});

test("scaling, new parts and setStatic change a body that is in a world", () => {
    const [ball, held] = [
        Bodies.circle(0, -10, 10, { inertia: Infinity }),
        Bodies.rectangle(200, -99, 20, 20, { isStatic: true }),
    ];
    const engine = engineWith(Carom, floor(), ball, held);
    run(Carom, engine, 10);
    Body.scale(ball, 3, 3);
    Body.setStatic(held, false);
    run(Carom, engine, 90);
    assertNear(ball.position.y, -30, 0.5);
    assertNear(held.position.y, -10, 0.5);
    assert.deepEqual([ball.inertia, ball.circleRadius, held.mass], [Infinity, 30, 0.4]);
    Body.setParts(held, [Bodies.rectangle(170, -90, 20, 60), Bodies.rectangle(230, -90, 20, 60)]);
    run(Carom, engine, 90);
    assertNear(held.parts[2].position.y, -30, 0.5);
});

test("a constraint follows changes to its fields, and lets go of a removed body", () => {
    const [first, second] = [
        Bodies.circle(0, 50, 5, { frictionAir: 0.1 }),
        Bodies.circle(300, 80, 5, { frictionAir: 0.1 }),
    ];
    const rod = Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: first });
    const engine = engineWith(Carom, first, rod);
    rod.length = 80;
    run(Carom, engine, 60);
    assertNear(first.position.y, 80, 0.2);
    Composite.remove(engine.world, first);
    run(Carom, engine, 5);
    Composite.add(engine.world, second);
    rod.bodyB = second;
    rod.pointA.x = 300;
    run(Carom, engine, 60);
    assertNear(second.position.y, 80, 0.2);
    assertNear(second.position.x, 300, 0.2);
});

test("a body with infinite inertia keeps its angle, or the spin that it is given", () => {
    const [upright, spinner] = [0, 200].map((x) =>
        Bodies.rectangle(x, -60, 20, 40, { inertia: Infinity, angle: 0.25, frictionAir: 0 }),
    );
    const engine = engineWith(Carom, floor(), upright, spinner);
    run(Carom, engine, 1);
    Body.setAngularVelocity(spinner, 0.01);
    run(Carom, engine, 100);
    assert.equal(upright.angle, 0.25);
    assertNear(spinner.angle, 1.25, 0.001);
});

test("outlines with no area, and a paused clock, give no NaN", () => {
    const odd = [
        Bodies.rectangle(0, -50, 0, 30),
        Bodies.circle(50, -50, 0),
        Bodies.rectangle(99, -50, 20, 20, { density: 0 }),
    ];
    const engine = engineWith(Carom, floor(), ...odd);
    engine.timing.timeScale = 0;
    run(Carom, engine, 5);
    assert.equal(odd[0].position.y, -50);
    engine.timing.timeScale = 1;
    run(Carom, engine, 90);
    for (const { position } of odd) {
        assertNear(position.y, -8, 8.5);
    }
});

test("a body that shrinks away goes on as a dot", () => {
    const random = seededRandom(49_979_687);
    for (let sides = 2; sides < 9; sides++) {
        const [spark, factor] = [Bodies.polygon(0, -100, sides, random(5, 30)), random(0.9, 0.95)];
        run(Carom, engineWith(Carom, floor(), spark), 300, () => {
            Body.scale(spark, factor, factor);
        });
        assertNear(spark.position.y, 0, 0.2);
    }
});

const MISTAKES: [RegExp, (body: Carom.Body, engine: Carom.Engine) => unknown][] = [
    [
        /Body.setVelocity: x must be a number, not NaN/,
        (body) => {
            Body.setVelocity(body, { x: NaN, y: 0 });
        },
    ],
    [
        /Body.setPosition: y must be a finite number/,
        (body) => {
            Body.setPosition(body, { x: 0, y: 1e300 });
        },
    ],
    [
        /Body.applyForce: force.x/,
        (body) => {
            Body.applyForce(body, body.position, { x: Infinity, y: 0 });
        },
    ],
    [/body.friction must be a number/, (body, engine) => [(body.friction = NaN), Engine.update(engine)]],
    [/"Circle Body" \(id \d+\): position.x/, (body, engine) => [(body.position.x = NaN), Engine.update(engine)]],
    [/body.force.y/, (body, engine) => [(body.force.y = NaN), Engine.update(engine)]],
    [/"Circle Body" \(id \d+\): .*mass/, (body, engine) => [(body.mass = -1), Engine.update(engine)]],
    [/Bodies.rectangle: the width/, () => Bodies.rectangle(0, 0, NaN, 1)],
    [/its vertices must be finite/, (body, engine) => [(body.vertices[3].x = NaN), Engine.update(engine)]],
    [/body.positionPrev/, (body, engine) => [(body.positionPrev.y = Infinity), Engine.update(engine)]],
    [/Engine.update: delta/, (_, engine) => Engine.update(engine, NaN)],
    [
        /expected a body/,
        (body) => {
            Body.setAngle(body.position as unknown as Carom.Body, 1);
        },
    ],
    [/cannot contain itself/, (_, engine) => Composite.add(engine.world, engine.world)],
    [/Resolver.solveVelocity is not supported/, () => Carom.Resolver.solveVelocity()],
    [/Render.create needs a document/, (_, engine) => Carom.Render.create({ engine })],
];

for (const [message, mistake] of MISTAKES) {
    test(`a mistake throws ${message.source}, and the world goes on`, () => {
        const ball = Bodies.circle(0, -50, 10);
        const engine = engineWith(Carom, floor(), ball);
        run(Carom, engine, 1);
        assert.throws(() => mistake(ball, engine), message);
        run(Carom, engine, 60);
        assertNear(ball.position.y, -10, 0.5);
        assertNear(ball.position.x, 0, 0.01);
    });
}

test("the last category works, and one more is refused", () => {
    const categories = Array.from({ length: 31 }, () => Body.nextCategory());
    assert.throws(() => Body.nextCategory(), /all 32 collision categories/);
    const balls = [categories[30], categories[29]].map((category, i) =>
        Bodies.circle(50 * i, -50, 10, { collisionFilter: { category } }),
    );
    const ground = Object.assign(floor(), { collisionFilter: { category: 1, mask: categories[30], group: 0 } });
    run(Carom, engineWith(Carom, ground, ...balls), 60);
    assert.deepEqual(
        balls.map(({ position }) => position.y < 0),
        [true, false],
    );
});
