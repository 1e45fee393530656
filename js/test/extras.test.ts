// What carom adds to Matter's API, and the faults that it does not keep.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAlike, assertNear, engineWith, floor, run } from "./support";

const { Bodies, Body, Composite, Composites, Constraint, Engine, Events, Joint, Query } = Carom;

const ORIGIN = { x: 0, y: 0 };

test("nothing tunnels through a thin static wall, and a bullet not through a moving one", () => {
    for (const isStatic of [true, false]) {
        const shots = Array.from({ length: 20 }, (_, i) =>
            Bodies.circle(-7 * i, 20 * i, 3, { carom: { bullet: !isStatic } }),
        );
        const wall = Bodies.rectangle(500, 200, 4, 600, { isStatic, density: 10 });
        const engine = engineWith(Carom, wall, ...shots);
        engine.gravity.y = 0;
        for (const shot of shots) {
            Body.setVelocity(shot, { x: 90, y: 0 });
        }
        run(Carom, engine, 20);
        assert.ok(shots.every(({ position }) => position.x > 450 && position.x < wall.position.x));
    }
});

test("a one-way body lets a jumper up and then holds it, until that is switched off", () => {
    const ledge = Bodies.rectangle(0, -100, 200, 10, { isStatic: true, carom: { oneWay: { x: 0, y: -1 } } });
    const hero = Bodies.rectangle(0, -20, 20, 40);
    const engine = engineWith(Carom, floor(), ledge, hero);
    Body.setVelocity(hero, { x: 0, y: -12 });
    run(Carom, engine, 120);
    assertNear(hero.position.y, -125, 0.5);
    ledge.carom.oneWay = null;
    Body.setPosition(hero, { x: 0, y: -20 });
    Body.setVelocity(hero, { x: 0, y: -12 });
    run(Carom, engine, 120);
    assertNear(hero.position.y, -20, 0.5);
});

test("a ray gives points, normals and parts, nearest first, with no update needed", () => {
    const parts = [Bodies.rectangle(200, 0, 20, 20), Bodies.rectangle(200, 50, 20, 20)];
    const [compound, ball] = [Body.create({ parts }), Bodies.circle(100, 6, 10, { collisionFilter: { category: 2 } })];
    const engine = engineWith(Carom, compound, ball, Bodies.circle(50, 0, 5, { isSensor: true }));
    const end = { x: 400, y: 0 };
    const hits = Query.raycast(engine, ORIGIN, end).map((hit) => ({ ...hit, body: hit.body.id, part: hit.part.id }));
    const expected = [
        { body: ball.id, part: ball.id, point: { x: 92, y: 0 }, normal: { x: -0.8, y: -0.6 }, fraction: 0.23 },
        { body: compound.id, part: parts[0].id, point: { x: 190, y: 0 }, normal: { x: -1, y: 0 }, fraction: 0.475 },
    ];
    assertAlike(hits, expected, "hits", 1e-4);
    assert.equal(Query.raycast(engine, ORIGIN, end, { sensors: true }).length, 3);
    assert.equal(Query.raycast(engine, ORIGIN, end, { collisionFilter: { mask: 1 } })[0].body, compound);
});

test("a query between applyForce and the update does not lose or repeat the force", () => {
    const body = Bodies.rectangle(0, 0, 10, 100, { frictionAir: 0 });
    const engine = engineWith(Carom, body);
    Body.applyForce(body, ORIGIN, { x: 0.0036, y: 0 });
    Query.raycast(engine, ORIGIN, { x: 1, y: 1 });
    run(Carom, engine, 3);
    assertNear(body.velocity.x, 1, 1e-4);
});

test("a motor drives a gear, and can be changed while it runs", () => {
    const wheels = [0, 100].map((x) => Bodies.circle(x, 0, 20));
    const axles = wheels.map((bodyB) => Joint.create({ kind: "pin", bodyB, anchor: bodyB.position }));
    const gear = Joint.create({ kind: "gear", bodyA: wheels[0], bodyB: wheels[1], ratio: 2 });
    const engine = engineWith(Carom, ...wheels, ...axles, gear);
    for (const rate of [0.1, -0.05]) {
        axles[0].motorRate = rate;
        run(Carom, engine, 60);
        assertNear(wheels[1].angularVelocity, rate / 2, 1e-3);
        assertNear(wheels[1].angle, wheels[0].angle / 2, 0.01);
    }
    assertAlike([axles[1].pointA, axles[1].pointB, gear.phase], [{ x: 100, y: 0 }, ORIGIN, 0]);
});

/** Each joint holds a weight of mass 1, hung at (0, 100) and pushed, so that its height and angle end as given. */
const HANGERS: [(bodyB: Carom.Body) => Carom.Joint[], y: number, angle?: number][] = [
    [(bodyB) => [Joint.create({ kind: "fixed", bodyB, anchor: { x: 30, y: 100 } })], 100, 0],
    [
        (bodyB) => [Joint.create({ kind: "pin", bodyB, anchor: { x: -30, y: 100 }, maxAngle: 0.5 })],
        100 + 30 * Math.sin(0.5),
        0.5,
    ],
    [(bodyB) => [Joint.create({ kind: "distance", bodyB, length: 120 })], 120],
    [(bodyB) => [Joint.create({ kind: "limit", bodyB, max: 150 })], 150],
    [(bodyB) => [Joint.create({ kind: "spring", bodyB, stiffness: 1e-4, damping: 1e-4 })], 110],
    [(bodyB) => [Joint.create({ kind: "groove", bodyB, start: ORIGIN, end: { x: 0, y: 130 } })], 130],
    [
        (bodyB) => [Joint.create({ kind: "slider", bodyB, anchor: bodyB.position, axis: { x: 0, y: 1 }, max: 25 })],
        125,
        0,
    ],
    [(bodyB) => [Joint.create({ kind: "wheel", bodyB, anchor: bodyB.position, stiffness: 5e-5, damping: 1e-4 })], 120],
    [
        (bodyB) => [Joint.create({ kind: "mouse", bodyB, target: { x: 0, y: 50 }, pointB: ORIGIN, frequency: 2 })],
        50 + 1000 / (4 * Math.PI) ** 2,
    ],
    [
        (bodyB) => [
            Joint.create({ kind: "distance", bodyB }),
            Joint.create({ kind: "rotarySpring", bodyB, restAngle: 1, stiffness: 0.1, damping: 0.2 }),
        ],
        100,
        1,
    ],
    [
        (bodyB) => [
            Joint.create({ kind: "distance", bodyB }),
            Joint.create({ kind: "rotaryLimit", bodyB, max: 0.3 }),
            Joint.create({ kind: "motor", bodyB, rate: 0.1, maxTorque: 0.01 }),
        ],
        100,
        0.3,
    ],
    [
        (bodyB) => [
            Joint.create({ kind: "pin", bodyB, anchor: { x: -30, y: 100 } }),
            Joint.create({ kind: "ratchet", bodyB, tooth: -0.4, phase: 0.2 }),
        ],
        100 + 30 * Math.sin(0.2),
        0.2,
    ],
];

for (const [create, y, angle] of HANGERS) {
    const weight = Bodies.rectangle(0, 100, 10, 100, { frictionAir: 0.001 });
    const joints = create(weight);
    test(`a weight on ${joints.map(({ kind }) => kind).join(" and ")} comes to rest where it should`, () => {
        run(Carom, engineWith(Carom, weight, ...joints), 600);
        assertNear(weight.position.y, y, 0.3, "the height");
        assertNear(weight.angle, angle ?? weight.angle, 0.01, "the angle");
    });
}

test("a joint reports its load, and breaks beyond its limit", () => {
    const weight = Bodies.rectangle(0, 100, 10, 100, { frictionAir: 0 });
    const rope = Joint.create({ kind: "distance", bodyB: weight, breakForce: 0.003 });
    const engine = engineWith(Carom, weight, rope);
    const broken: Carom.Joint[] = [];
    Events.on(engine, "jointBreak", ({ joint }) => broken.push(joint));
    run(Carom, engine, 30);
    assertNear(rope.force.y, -0.001, 1e-5);
    Body.setMass(weight, 4);
    run(Carom, engine, 30);
    assert.deepEqual([broken, Composite.allJoints(engine.world), weight.position.y > 150], [[rope], [], true]);
    assert.throws(() => Joint.create({ kind: "motor", bodyB: weight, ...{ speed: 1 } }), /no "speed"; it has rate/);
});

test("a restored snapshot replays the same bits and events on the same objects", () => {
    const pile = Composites.stack(0, -300, 6, 6, 1, 1, (x, y, column) =>
        Bodies.polygon(x, y, 2 + column, 20, { restitution: 0.2 }),
    );
    const [first, second, third] = pile.bodies;
    const lift = Bodies.rectangle(-100, -10, 100, 10, { isStatic: true });
    const rope = Constraint.create({ bodyA: first, bodyB: second, pointB: { x: 5, y: 0 }, stiffness: 0.01 });
    const hinge = Joint.create({ kind: "pin", bodyB: third, anchor: third.position, motorRate: 0.05 });
    const engine = Object.assign(engineWith(Carom, floor(), pile, lift, rope, hinge), { enableSleeping: true });
    let heard: string[] = [];
    Events.on(engine, "collisionStart collisionEnd", ({ name, pairs }) =>
        heard.push(`${name} ${(pairs as unknown[]).length}`),
    );
    Events.on(engine, "beforeUpdate", () => {
        Body.translate(lift, { x: 1, y: 0 }, true);
    });
    run(Carom, engine, 40);

    const { position } = first;
    const before = [Engine.hash(engine), { ...position }, first.mass, engine.timing.timestamp];
    const snapshot = Engine.snapshot(engine);
    const play = (): unknown[] => {
        heard = [];
        run(Carom, engine, 20);
        Composite.remove(pile, second);
        Composite.add(engine.world, Bodies.circle(100, -400, 30));
        Body.scale(first, 1.5, 1.5);
        pile.bodies[9].collisionFilter.mask = 0;
        hinge.motorRate = -0.1;
        run(Carom, engine, 60);
        return [Engine.hash(engine), heard, { ...position }, Composite.allBodies(engine.world).length];
    };
    const original = play();
    for (let replay = 0; replay < 2; replay++) {
        Engine.restore(engine, snapshot);
        assert.deepEqual([Engine.hash(engine), position, first.mass, engine.timing.timestamp], before);
        assert.equal(pile.bodies[1], second);
        assert.deepEqual(play(), original);
    }
    assert.notEqual(original[0], before[0]);
    assert.throws(() => {
        Engine.restore(Engine.create(), snapshot);
    }, /not of this engine/);
});
