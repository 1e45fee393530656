import type { Body as BodyType, Vector } from "carom/matter";
import { HEIGHT, Matter, type Stage } from "./stage";

const { Bodies, Body, Common, Composite, Composites, Constraint, Events, Joint, Vertices } = Matter;

const FLOOR = HEIGHT - 20;
const FIXED = { isStatic: true };

export interface Demo {
    about: string;
    build(stage: Stage): void;
}

function times<T>(count: number, make: (i: number) => T): T[] {
    return Array.from({ length: count }, (_, i) => make(i));
}

function layers(stage: Stage): void {
    ["boxes", "balls", "gems"].forEach((name) => stage.layer(name));
    stage.add("sieve", Bodies.rectangle(400, 330, 780, 14, FIXED));
    stage.setColliding(stage.layer("balls"), stage.layer("sieve"), false);
    for (let i = 0; i < 90; i++) {
        const [x, y, size] = [
            70 + (i % 15) * 47 + Common.random(-5, 5),
            25 + Math.floor(i / 15) * 47,
            Common.random(13, 20),
        ];
        const kind = (i + Math.floor(i / 15)) % 3;
        const body =
            kind === 0
                ? Bodies.rectangle(x, y, 1.7 * size, 1.7 * size)
                : Bodies.polygon(x, y, kind === 1 ? 0 : 5, size);
        stage.add(["boxes", "balls", "gems"][kind], body);
    }
}

function groups(stage: Stage): void {
    stage.add("walls", Bodies.rectangle(400, HEIGHT / 2, 12, HEIGHT, FIXED));
    for (const [name, left] of [
        ["ghosts", 50],
        ["solids", 440],
    ] as const) {
        const collisionFilter = { group: Body.nextGroup(name === "ghosts") };
        const shape = (x: number, y: number): BodyType =>
            Bodies.polygon(x, y, Math.round(Common.random(3, 7)), Common.random(18, 30), { collisionFilter });
        stage.add(name, ...Composites.stack(left, 10, 5, 5, 2, 6, shape).bodies);
    }
}

function masks(stage: Stage): void {
    ["left", "left", "middle", "right"].forEach((name, i) => {
        const sprite = stage.add(
            name,
            Bodies.circle(220 + 120 * i, FLOOR - 30, 30, { restitution: 0.9, friction: 0, frictionAir: 0 }),
        );
        Body.setVelocity(sprite, { x: i === 0 ? 5 : 0, y: 0 });
    });
    stage.setColliding(stage.layer("left"), stage.layer("left"), false);
}

function cradle(stage: Stage): void {
    const { bodies, constraints } = Composites.newtonsCradle(280, 100, 5, 30, 250);
    Body.rotate(stage.add("balls", ...bodies), 1, { x: 280, y: 100 });
    stage.join(...constraints);
}

function ragdoll(stage: Stage): void {
    stage.add("stairs", ...times(9, (i) => Bodies.rectangle(40 + 60 * i, 480 + 40 * i, 60, 600, FIXED)));
    const limb = (x: number, y: number, width: number, height: number): BodyType =>
        stage.add("doll", Bodies.rectangle(x, y, width, height, { chamfer: { radius: 5 }, friction: 0.02 }));
    const hinge = (bodyA: BodyType, bodyB: BodyType, y: number, reach: number): BodyType => {
        const anchor = { x: bodyB.position.x, y };
        stage.join(
            Joint.create({
                kind: "pin",
                bodyA,
                bodyB,
                anchor,
                minAngle: -reach,
                maxAngle: reach,
                collide: false,
                render: { visible: false },
            }),
        );
        return bodyB;
    };
    const torso = limb(80, 70, 32, 56);
    hinge(torso, limb(80, 28, 24, 26), 42, 0.6);
    for (const side of [-1, 1]) {
        hinge(hinge(torso, limb(80 + 23 * side, 60, 12, 32), 48, 2), limb(80 + 23 * side, 88, 11, 30), 74, 1.5);
        hinge(hinge(torso, limb(80 + 9 * side, 112, 14, 36), 96, 1), limb(80 + 9 * side, 144, 13, 34), 128, 1.2);
    }
    Body.setVelocity(torso, { x: 12, y: 0 });
}

function pyramid(stage: Stage): void {
    for (let row = 0; row < 28; row++) {
        stage.add(
            "boxes",
            ...times(28 - row, (i) => Bodies.rectangle(240 + 9 * row + 18 * i, FLOOR - 9 - 18 * row, 18, 18)),
        );
    }
    const ball = stage.add("ball", Bodies.circle(80, FLOOR - 40, 40, { density: 0.01 }));
    stage.every(150, (count) => {
        if (count === 1) {
            Body.setVelocity(ball, { x: 22, y: -9 });
        }
    });
}

function joints(stage: Stage): void {
    const box = (x: number, y: number, width = 70, height = 18): BodyType =>
        stage.add("parts", Bodies.rectangle(x, y, width, height));
    const pinned = (body: BodyType): BodyType => {
        stage.join(Joint.create({ kind: "pin", bodyB: body, anchor: body.position }));
        return body;
    };
    const hook = (x: number): Vector => ({ x, y: 40 });
    stage.join(
        Joint.create({ kind: "distance", bodyB: box(170, 90, 30, 30), pointA: hook(110) }),
        Joint.create({ kind: "limit", bodyB: box(290, 60, 30, 30), pointA: hook(260), max: 120 }),
        Joint.create({ kind: "spring", bodyB: box(400, 90, 30, 30), pointA: hook(400), stiffness: 2e-5 }),
        Joint.create({
            kind: "groove",
            bodyB: box(510, 60, 30, 30),
            start: { x: 510, y: 60 },
            end: { x: 600, y: 150 },
        }),
        Joint.create({
            kind: "slider",
            bodyB: box(700, 60),
            anchor: { x: 700, y: 60 },
            axis: { x: 0, y: 1 },
            min: 0,
            max: 90,
        }),
    );
    const small = pinned(stage.add("gears", Bodies.polygon(110, 300, 6, 28)));
    const large = pinned(stage.add("gears", Bodies.polygon(198, 300, 12, 56)));
    const lever = box(600, 300, 110);
    stage.join(
        Joint.create({ kind: "motor", bodyB: small, rate: 0.04 }),
        Joint.create({ kind: "gear", bodyA: small, bodyB: large, ratio: -2 }),
        Joint.create({ kind: "rotarySpring", bodyB: pinned(box(350, 300, 110)), restAngle: 1, stiffness: 0.2 }),
        Joint.create({ kind: "ratchet", bodyB: pinned(box(470, 300, 90)), tooth: Math.PI / 6 }),
        Joint.create({ kind: "pin", bodyB: lever, anchor: { x: 555, y: 300 } }),
        Joint.create({ kind: "rotaryLimit", bodyB: lever, min: -0.6, max: 0.6 }),
        Joint.create({ kind: "fixed", bodyA: box(400, 450), bodyB: box(444, 424, 18, 70), anchor: { x: 440, y: 450 } }),
    );
}

function wreckingBall(stage: Stage): void {
    const collisionFilter = { group: Body.nextGroup(true) };
    const links = times(18, (i) =>
        stage.add("chain", Bodies.rectangle(390 - 18 * i, 110, 22, 7, { collisionFilter, density: 0.004 })),
    );
    const ball = stage.add("ball", Bodies.circle(48, 110, 30, { collisionFilter, density: 0.02, frictionAir: 0.002 }));
    [...links, ball].forEach((bodyB, i) => {
        const render = { visible: false };
        stage.join(
            Joint.create({
                kind: "pin",
                bodyA: i > 0 ? links[i - 1] : null,
                bodyB,
                anchor: { x: 399 - 18 * i, y: 110 },
                render,
            }),
        );
    });
    stage.add(
        "boxes",
        ...Composites.stack(480, FLOOR - 12 * 26, 5, 12, 0, 0, (x, y) => Bodies.rectangle(x, y, 26, 26)).bodies,
    );
}

function car(stage: Stage): void {
    const hills = [
        ...times(21, (i) => ({ x: 39 * i, y: -55 - 20 * Math.cos(0.63 * i) })),
        { x: 780, y: 0 },
        { x: 0, y: 0 },
    ];
    const ground = stage.add("hills", Bodies.fromVertices(400, FLOOR, hills, FIXED));
    Body.translate(ground, { x: 10 - ground.bounds.min.x, y: FLOOR - ground.bounds.max.y });
    const chassis = stage.add("car", Bodies.trapezoid(110, 390, 110, 26, 0.3));
    const axles = [72, 148].map((x) => {
        const bodyB = stage.add("car", Bodies.polygon(x, 415, 14, 19, { friction: 0.3 }));
        const spring = { stiffness: 4e-4, damping: 1e-3 };
        return Joint.create({
            kind: "wheel",
            bodyA: chassis,
            bodyB,
            anchor: bodyB.position,
            ...spring,
            motorRate: 0.2,
            maxMotorTorque: 0.08,
            collide: false,
        });
    });
    // A spring to the world's own angle keeps it upright, however it lands or is thrown.
    const keel = Joint.create({
        kind: "rotarySpring",
        bodyB: chassis,
        stiffness: 0.5,
        damping: 2,
        render: { visible: false },
    });
    stage.join(...axles, keel);
    stage.add("crates", ...times(4, (i) => Bodies.rectangle(420, 440 - 22 * i, 22, 22, { density: 0.0003 })));
    stage.every(1, () => {
        for (const axle of axles) {
            axle.motorRate = chassis.position.x > 650 ? -0.2 : chassis.position.x < 150 ? 0.2 : axle.motorRate;
        }
    });
}

function platforms(stage: Stage): void {
    const oneWay = { x: 0, y: -1 };
    stage.add(
        "ledges",
        ...times(4, (i) => Bodies.rectangle(130, 450 - 100 * i, 170, 10, { ...FIXED, carom: { oneWay } })),
    );
    const hero = stage.add("hero", Bodies.rectangle(130, 510, 26, 40, { inertia: Infinity, chamfer: { radius: 8 } }));
    stage.every(70, (count) => {
        if (count % 6 === 5) {
            Body.setPosition(hero, { x: 130, y: 510 });
        } else {
            Body.setVelocity(hero, { x: 0, y: -9.5 });
        }
    });
    Body.setVelocity(stage.add("movers", Bodies.rectangle(440, 200, 260, 14, FIXED)), { x: 1.5, y: 0 });
    const lift = stage.add("movers", Bodies.rectangle(620, 380, 200, 14, FIXED));
    stage.every(1, (step) => {
        Body.setPosition(lift, { x: 620 - 50 * Math.sin(step / 60), y: 380 + 40 * Math.sin(step / 45) }, true);
    });
    const drain = stage.add("drain", Bodies.rectangle(540, FLOOR - 10, 480, 20, { ...FIXED, isSensor: true }));
    stage.layer("crates");
    stage.every(50, () => stage.add("crates", Bodies.rectangle(340, 150, 28, 28)));
    Events.on(stage.engine, "collisionStart", ({ pairs }) => {
        const fallen = pairs.flatMap(({ bodyA, bodyB }) => (bodyA === drain ? [bodyB] : []));
        Composite.remove(stage.engine.world, fallen);
    });
}

function bullets(stage: Stage): void {
    stage.add("foil", Bodies.rectangle(700, HEIGHT / 2, 2, HEIGHT + 100, FIXED));
    stage.add(
        "boxes",
        ...Composites.stack(480, FLOOR - 10 * 40, 3, 10, 8, 0, (x, y) => Bodies.rectangle(x, y, 24, 40)).bodies,
    );
    const fired: BodyType[] = [];
    stage.layer("bullets");
    stage.every(20, () => {
        const bullet = stage.add(
            "bullets",
            Bodies.circle(30, Common.random(150, 520), 4, { density: 0.003, carom: { bullet: true } }),
        );
        Body.setVelocity(bullet, { x: 120, y: 0 });
        fired.push(bullet);
        Composite.remove(stage.engine.world, fired.splice(0, fired.length - 40));
    });
}

function softAndConcave(stage: Stage): void {
    const star = times(10, (i) => Matter.Vector.rotate({ x: i % 2 ? 20 : 46, y: 0 }, (i * Math.PI) / 5));
    const cup = Vertices.fromPath("0 0 12 0 16 56 64 56 68 0 80 0 74 68 6 68");
    stage.add(
        "concave",
        ...times(8, (i) => Bodies.fromVertices(200 + 110 * (i % 4), 60 + 110 * (i >> 2), i % 2 ? cup : star)),
    );
    const collisionFilter = { group: Body.nextGroup(true) };
    const planks = times(20, (i) =>
        stage.add("bridge", Bodies.rectangle(115 + 30 * i, 300, 28, 12, { collisionFilter, density: 0.01 })),
    );
    planks.forEach((bodyB, i) => {
        const before = i > 0 ? { bodyA: planks[i - 1], pointA: { x: 12, y: 0 } } : { pointA: { x: 90, y: 300 } };
        stage.join(
            Constraint.create({
                ...before,
                bodyB,
                pointB: { x: -12, y: 0 },
                stiffness: 0.1,
                render: { type: "line", anchors: false },
            }),
        );
    });
    stage.join(Constraint.create({ bodyA: planks[19], pointA: { x: 12, y: 0 }, pointB: { x: 710, y: 300 } }));
}

export const DEMOS: Record<string, Demo> = {
    Layers: { about: "The sieve holds boxes and gems, and lets balls through.", build: layers },
    Groups: {
        about: "The ghosts share a negative group, so they pass through each other. The solids share a positive one. A shared group outranks the grid.",
        build: groups,
    },
    Masks: { about: "Of four balls, only the left two ignore each other.", build: masks },
    Cradle: { about: "Newton's cradle: each impact passes down the line.", build: cradle },
    Ragdoll: { about: "Limbs on hinges with stops, down a staircase.", build: ragdoll },
    Pyramid: { about: "406 boxes stand still until the ball arrives.", build: pyramid },
    Joints: {
        about: "Top: distance, limit, spring, groove and slider. Middle: motor with gear, rotary spring, ratchet and rotary limit. Bottom: fixed.",
        build: joints,
    },
    "Wrecking ball": { about: "The ball weighs ninety times as much as a link of its chain.", build: wreckingBall },
    Car: { about: "Two wheel joints with springs and motors, on a concave outline.", build: car },
    Platforms: {
        about: "One-way ledges, a belt, a lift, and a sensor that removes what falls into it.",
        build: platforms,
    },
    Bullets: {
        about: "Bullets cover 120 pixels in a step, and none gets through the foil, which is 2 thick.",
        build: bullets,
    },
    Bridge: { about: "Concave bodies on a bridge of Matter's soft constraints.", build: softAndConcave },
};
