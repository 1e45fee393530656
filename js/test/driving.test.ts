// Bodies that a game drives, and what they push, tow or stand on. Matter 0.20 gives the expected values.
import type Carom from "carom/matter";
import { type Api, engineWith, family, floor, player, type Random, run } from "./support";

/** Sets its sideways speed before each update. */
function drive({ Body, Events }: Api, engine: Carom.Engine, body: Carom.Body, speed: () => number): void {
    Events.on(engine, "beforeUpdate", () => {
        Body.setVelocity(body, { x: speed(), y: body.velocity.y });
    });
}

function crate({ Bodies }: Api, x: number, size: number): Carom.Body {
    return Bodies.rectangle(x, -size / 2, size, size, { inertia: Infinity });
}

family("two bodies that are driven at each other share the push whatever their masses", 0.05, 8, (api, random) => {
    const [hero, rival] = [crate(api, -60, random(25, 90)), crate(api, 60, random(25, 90))];
    const engine = engineWith(api, hero, rival, floor(api));
    const speeds = [random(2, 5), random(0, 1) < 0.3 ? 0 : -random(0.5, 5)];
    drive(api, engine, hero, () => speeds[0]);
    drive(api, engine, rival, () => speeds[1]);
    run(api, engine, 120);
    return hero.position.x;
});

family("a player shoves a crate that the game slows by hand", 0.1, 0, (api, random) => {
    const [hero, load] = [player(api), crate(api, 80, random(40, 90))];
    const engine = engineWith(api, floor(api), hero, load);
    const [speed, kept] = [random(2, 5), random(0.9, 0.999)];
    drive(api, engine, hero, () => speed);
    drive(api, engine, load, () => kept * load.velocity.x);
    run(api, engine, 120);
    return hero.position.x;
});

family("a player tows a heavy crate on a rod", 0.15, 0, (api, random) => {
    const [hero, load] = [player(api), crate(api, -150, random(80, 120))];
    const engine = engineWith(api, floor(api), hero, load, api.Constraint.create({ bodyA: hero, bodyB: load }));
    run(api, engine, 20);
    const speed = random(2, 4);
    drive(api, engine, hero, () => speed);
    run(api, engine, 120);
    return hero.position.x;
});

family("a player stays on a platform that is let fall", 0, 0, (api, random) => {
    const platform = api.Bodies.rectangle(0, 10, random(80, 300), 20);
    api.Body.setStatic(platform, true);
    const engine = engineWith(api, platform, player(api, { density: random(0.0005, 0.005) }));
    run(api, engine, 30);
    api.Body.setStatic(platform, false);
    let touching = 0;
    run(api, engine, 60, () => (touching += engine.pairs.collisionActive.length));
    return touching;
});

family("a sleeper that is moved stays asleep", 0, 1e-3, (api, random) => {
    const piece = api.Bodies.circle(0, 0, random(5, 40), { isSleeping: true });
    const engine = engineWith(api, piece);
    engine.enableSleeping = true;
    const moves = random(1, 40);
    run(api, engine, 40, (step) => {
        if (step <= moves) {
            api.Body.setPosition(piece, { x: step, y: 0 });
            api.Body.setAngle(piece, step / 10);
        }
    });
    return piece.position.y;
});

family("a square box that is free to turn tumbles as it is walked", 0, 0, (api, random) => {
    const size = random(25, 50);
    const box = api.Bodies.rectangle(0, -size / 2, size, size);
    const engine = engineWith(api, floor(api), box);
    run(api, engine, 20);
    const speed = random(3, 8);
    drive(api, engine, box, () => speed);
    run(api, engine, 120);
    return box.angle > Math.PI / 2 ? 1 : 0;
});

family("a body falls as fast once its support is gone", 0.01, 0, (api, random) => {
    const [hero, trapdoor] = [player(api, { frictionAir: random(0, 0.05) }), floor(api)];
    const engine = engineWith(api, trapdoor, hero);
    engine.gravity.y = random(0.5, 3);
    run(api, engine, 60);
    api.Composite.remove(engine.world, trapdoor);
    run(api, engine, random(2, 10));
    return hero.velocity.y;
});

family("a platform with an infinite frictionStatic carries the slickest rider", 0, 15, (api, random) => {
    const platform = api.Bodies.rectangle(0, 10, 2000, 20, { isStatic: true, frictionStatic: Infinity });
    const hero = player(api, { friction: Math.max(random(-0.005, 0.01), 0) });
    const engine = engineWith(api, platform, hero);
    run(api, engine, 10);
    const reach = random(50, 150);
    run(api, engine, 90, (step) => {
        const x = reach * (1 - Math.cos((step * Math.PI) / 90));
        api.Body.setVelocity(platform, { x: x - platform.position.x, y: 0 });
        api.Body.setPosition(platform, { x, y: 10 });
    });
    return hero.position.x - platform.position.x;
});

family("a player walks on behind a box that the game holds in the air before it", 0.1, 0, (api, random) => {
    const [hero, size, speed] = [player(api), random(15, 28), random(2, 5)];
    const box = api.Bodies.rectangle(50, -25, size, size);
    const reach = 12 + size / 2 + random(0, 1);
    run(api, engineWith(api, floor(api), hero, box), 120, () => {
        api.Body.setVelocity(hero, { x: speed, y: hero.velocity.y });
        api.Body.setPosition(box, { x: hero.position.x + reach, y: -25 });
        api.Body.setVelocity(box, { x: 0, y: 0 });
    });
    return hero.position.x;
});

family("a player seen from above shoves a crate that has any drag", 0.1, 0, (api, random) => {
    const [hero, size, speed] = [player(api), random(30, 60), random(2, 5)];
    const options = { inertia: Infinity, frictionAir: Math.min(random(0.2, 1.2), 1) };
    const engine = engineWith(api, hero, api.Bodies.rectangle(20 + size / 2, -20, size, size, options));
    engine.gravity.y = 0;
    run(api, engine, 120, () => {
        api.Body.setVelocity(hero, { x: speed, y: 0 });
    });
    return hero.position.x;
});

family("a raft that floats by forces lies as deep under a load", 0, 1.5, (api, random) => {
    const size = random(20, 40);
    const raft = api.Bodies.rectangle(0, 0, random(100, 200), 30, { frictionAir: 0.1 });
    const load = api.Bodies.rectangle(0, -15 - size / 2, size, size);
    const buoyancy = random(1e-4, 2e-4);
    run(api, engineWith(api, raft, load), 400, () => {
        for (const corner of raft.vertices) {
            api.Body.applyForce(raft, corner, { x: 0, y: -buoyancy * Math.max(corner.y, 0) });
        }
    });
    return raft.position.y;
});

/** Drives a bouncy player to the right for two seconds, and returns how often it starts to touch the obstacle. */
function pressOn(api: Api, random: Random, obstacle: Carom.Body, speed?: number): [hero: Carom.Body, starts: number] {
    const hero = player(api, { restitution: random(0.1, 0.8) });
    const engine = engineWith(api, hero, obstacle, floor(api));
    const pace = random(3, 7);
    let starts = 0;
    api.Events.on(engine, "collisionStart", ({ pairs }) => {
        starts += pairs.filter(({ bodyA, bodyB }) => bodyA === obstacle && bodyB === hero).length;
    });
    drive(api, engine, hero, () => pace);
    if (speed !== undefined) {
        drive(api, engine, obstacle, () => speed);
    }
    run(api, engine, 120);
    return [hero, starts];
}

const wall = (api: Api): Carom.Body => api.Bodies.rectangle(200, 0, 200, 400, { isStatic: true });

family("a bouncy player who is held against a wall stays there", 0, 0.3, (api, random) => {
    return pressOn(api, random, wall(api))[0].position.x;
});

family("and starts only one pair with it", 0, 0, (api, random) => pressOn(api, random, wall(api))[1]);

family("a bouncy player shoves a crate as far", 0.1, 0, (api, random) => {
    return pressOn(api, random, crate(api, 120, random(40, 120)))[0].position.x;
});

family("or a rival who is driven the other way", 0.05, 8, (api, random) => {
    return pressOn(api, random, crate(api, 120, random(40, 90)), -random(0.5, 3))[0].position.x;
});

family("a cue ball breaks a rack alike if the game slows it by hand, and not by frictionAir", 0, 0.1, (api, random) => {
    const [speed, drag, aim] = [random(12, 22), random(0.01, 0.02), random(-3, 3)];
    const [byHand, byAir] = [0, drag].map((frictionAir) => {
        const ball = (x: number, y: number): Carom.Body =>
            api.Bodies.circle(x, y, 10, { restitution: 0.9, friction: 0, frictionAir });
        const cue = ball(-300, aim);
        const rack = [0, 1, 2, 3].flatMap((row) =>
            Array.from({ length: row + 1 }, (_, i) => ball(17.5 * row, 20.2 * (i - row / 2))),
        );
        const engine = engineWith(api, cue, ...rack);
        engine.gravity.y = 0;
        api.Body.setVelocity(cue, { x: speed, y: 0 });
        drive(api, engine, cue, () => (1 - drag + frictionAir) * cue.velocity.x);
        run(api, engine, 45);
        return cue.velocity.x;
    });
    return (byHand - byAir) / speed;
});
