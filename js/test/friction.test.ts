// Bodies that are driven against friction, at several frame rates. Matter 0.20 gives the expected values.
import type Carom from "carom/matter";
import { test } from "node:test";
import {
    type Api,
    assertWithin,
    engineWith,
    family,
    floor,
    onBoth,
    player,
    type Random,
    run,
    seededRandom,
} from "./support";

function anyRate(random: Random): number {
    return [30, 60, 120, 144][Math.floor(random(0, 4))];
}

/** Lets the bodies settle, and then drives them for two seconds. */
function play(api: Api, engine: Carom.Engine, rate: number, drive: () => void): void {
    for (let step = -10; step < 2 * rate; step++) {
        if (step >= 0) {
            drive();
        }
        api.Engine.update(engine, 1000 / rate);
    }
}

family("a player who gains speed by adding to its velocity goes as far", 0.12, 0, (api, random) => {
    const hero = player(api, { friction: random(0.05, 0.3), density: random(0.001, 0.003) });
    const gain = random(0.3, 1);
    play(api, engineWith(api, floor(api), hero), 60, () => {
        api.Body.setVelocity(hero, { x: Math.min(hero.velocity.x + gain, 6), y: hero.velocity.y });
    });
    return hero.position.x;
});

family("a rough player walks as far by force at any frame rate", 0.1, 0, (api, random) => {
    const hero = player(api, { friction: random(0.5, 0.9), density: random(0.0005, 0.003) });
    const push = random(0.0005, 0.002) * hero.mass;
    play(api, engineWith(api, floor(api), hero), anyRate(random), () => (hero.force.x = push));
    return hero.position.x;
});

// The slip swings from side to side until it chances to stick, so only the sum of many is steady.
for (const shape of ["box", "ball"]) {
    test(`a rough ${shape} that is pressed on a wall creeps down as far`, () => {
        const sums = onBoth((api) => {
            const random = seededRandom(1_000_003);
            const { Bodies } = api;
            let sum = 0;
            for (let count = 0; count < 40; count++) {
                const options = { friction: random(0.5, 0.9), inertia: Infinity };
                const half = random(15, 25);
                const hero =
                    shape === "ball"
                        ? Bodies.circle(0, 0, half, options)
                        : Bodies.rectangle(0, 0, 2 * half, 2 * half, options);
                const wall = Bodies.rectangle(half + 50, 0, 100, 9000, { isStatic: true });
                const push = random(0.001, 0.004) * hero.mass;
                play(api, engineWith(api, wall, hero), 60, () => (hero.force.x = push));
                sum += hero.position.y;
            }
            return sum;
        });
        assertWithin(20, sums);
    });
}

family("a ball that is pushed hard skips along, and goes as far", 0.2, 0, (api, random) => {
    const radius = random(12, 25);
    const ball = api.Bodies.circle(0, -radius, radius, { friction: random(0.03, 0.1) });
    const push = random(0.002, 0.003) * ball.mass;
    play(api, engineWith(api, floor(api), ball), random(0, 1) < 0.5 ? 120 : 144, () => (ball.force.x = push));
    return ball.position.x;
});

family("a walk up a steep slope outruns the friction that builds up", 0.1, 0, (api, random) => {
    const slope = api.Bodies.rectangle(0, 0, 4000, 40, { isStatic: true, angle: -Math.PI / 4 });
    const hero = player(api, { position: { x: 0, y: -70 }, chamfer: { radius: 8 } });
    const engine = engineWith(api, slope, hero);
    const speed = random(3, 3.05);
    play(api, engine, 60, () => {
        if (engine.timing.timestamp > 490) {
            api.Body.setVelocity(hero, { x: speed, y: hero.velocity.y });
        }
    });
    return hero.position.x;
});

family("a ball that a player pushes along hardly turns, and so rolls on only as far", 0.2, 0, (api, random) => {
    const radius = random(8, 28);
    const hero = api.Bodies.rectangle(0, -30, 40, 60, { inertia: Infinity });
    const ball = api.Bodies.circle(20 + radius, -radius, radius, { density: random(0.0002, 0.001) });
    const engine = engineWith(api, floor(api), hero, ball);
    const speed = random(4.5, 8);
    run(api, engine, 10);
    run(api, engine, 60, () => {
        api.Body.setVelocity(hero, { x: speed, y: hero.velocity.y });
    });
    const { x } = ball.position;
    api.Body.setVelocity(hero, { x: 0, y: 0 });
    run(api, engine, 100);
    return ball.position.x - x;
});
