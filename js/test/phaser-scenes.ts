// Scenes for a page that has Phaser. Each is stepped by hand, and returns numbers that the test compares.
/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- Phaser's types call plain objects classes. */
import type Phaser from "phaser";

type Scene = Phaser.Scene;
type Step = (frames: number, each?: (frame: number) => void) => void;
type Sprite = Phaser.Physics.Matter.Sprite;

declare const window: Window & { Phaser: typeof Phaser };

function ground({ matter }: Scene): MatterJS.BodyType {
    return matter.add.rectangle(400, 580, 4000, 40, { isStatic: true });
}

function sprite(
    { matter }: Scene,
    x: number,
    y: number,
    options?: Phaser.Types.Physics.Matter.MatterBodyConfig,
): Sprite {
    return matter.add.sprite(x, y, "block", undefined, options);
}

const places = (...all: { x: number; y: number }[]): number[] => all.flatMap(({ x, y }) => [x, y]);

/** With each, how many pixels apart the results may be. */
const SCENES: Record<string, [tolerance: number, play: (scene: Scene, step: Step) => number[]]> = {
    sprites: [
        3,
        (scene, step) => {
            ground(scene);
            const all = [
                sprite(scene, 100, 100),
                sprite(scene, 200, 100).setScale(2, 1.5),
                sprite(scene, 300, 100, { shape: { type: "circle", radius: 10 } })
                    .setBounce(0.5)
                    .setFixedRotation(),
                sprite(scene, 400, 100).setIgnoreGravity(true).setVelocity(1, 0),
                sprite(scene, 600, 100, { gravityScale: { x: 1, y: 0.01 } }),
                sprite(scene, 700, 100).setStatic(true),
                sprite(scene, 900, 530, {
                    shape: { type: "fromVerts", verts: "0 0 10 0 10 20 90 20 90 0 100 0 100 30 0 30" },
                }),
            ];
            step(100);
            all[0].setPosition(50, 400);
            all[1].destroy();
            step(200);
            return places(all[0], ...all.slice(2));
        },
    ],
    "a sprite that shrinks to nothing": [
        3,
        (scene, step) => {
            ground(scene);
            const [coin, crate] = [sprite(scene, 100, 100, { isStatic: true }), sprite(scene, 300, 100)];
            step(100, (frame) => coin.setScale(Math.max(1 - frame / 10, 0)));
            return places(crate);
        },
    ],
    "a tile map": [
        12,
        (scene, step) => {
            const row = (solid: (column: number) => boolean): number[] =>
                Array.from({ length: 25 }, (_, i) => (solid(i) ? 0 : -1));
            const data = [row((i) => i === 20), row((i) => i === 20), row(() => true)];
            const map = scene.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
            const layer = map.createLayer(
                0,
                map.addTilesetImage("block") ?? [],
                0,
                400,
            ) as Phaser.Tilemaps.TilemapLayer;
            scene.matter.world.convertTilemapLayer(layer.setCollision(0));
            const hero = sprite(scene, 50, 440, { chamfer: { radius: 10 } }).setFixedRotation();
            step(30);
            const trail: number[] = [];
            step(240, (frame) => {
                hero.setVelocityX(3);
                if (frame === 60) {
                    hero.setVelocityY(-7);
                }
                trail.push(...(frame % 40 === 39 ? places(hero) : []));
            });
            return trail;
        },
    ],
    "sensors and callbacks": [
        1,
        (scene, step) => {
            const { matter } = scene;
            const floor = ground(scene);
            const coin = sprite(scene, 100, 300, { isStatic: true, isSensor: true });
            const foot = matter.bodies.rectangle(100, 118, 12, 8, { isSensor: true });
            const body = matter.body.create({ parts: [matter.bodies.rectangle(100, 100, 32, 32), foot] });
            sprite(scene, 0, 0).setExistingBody(body).setFixedRotation();
            const ball = sprite(scene, 300, 300, { shape: { type: "circle", radius: 20 } });
            const heard = { coin: -1, left: -1, foot: -1, ball: -1, active: 0 };
            let now = 0;
            coin.setOnCollide(() => (heard.coin = heard.coin < 0 ? now : heard.coin));
            coin.setOnCollideEnd(() => (heard.left = now));
            ball.setOnCollideWith(floor, () => (heard.ball = now));
            ball.on("collideActive", () => heard.active++);
            matter.world.on("collisionstart", ({ pairs }: Phaser.Physics.Matter.Events.CollisionStartEvent) => {
                heard.foot = pairs.some(({ bodyA, bodyB }) => bodyA === floor && bodyB === foot) ? now : heard.foot;
            });
            step(120, (frame) => (now = frame));
            return [...Object.values(heard), 10 * matter.intersectBody(ball.body as MatterJS.BodyType).length];
        },
    ],
    "the engine's detector": [
        0,
        (scene, step) => {
            const { detector, world } = scene.matter;
            const own = (world.engine as unknown as { detector: unknown }).detector;
            const count = (): number =>
                (detector as unknown as { collisions(of: unknown): unknown[] }).collisions(own).length;
            ground(scene);
            const top = [540, 500].map((y) => sprite(scene, 100, y))[1];
            step(100);
            const stacked = count();
            top.destroy();
            step(10);
            return [stacked, count()];
        },
    ],
    "constraints, attractors and wrapping": [
        6,
        (scene, step) => {
            const { matter } = scene;
            const [bob, weight] = [matter.add.circle(260, 200, 10), matter.add.circle(400, 150, 10)];
            matter.add.worldConstraint(bob, 116.6, 1, { pointA: { x: 200, y: 100 } });
            matter.add.spring(matter.add.circle(400, 50, 5, { isStatic: true }), weight, 100, 0.002);
            const free = { ignoreGravity: true, frictionAir: 0 };
            const wrapBounds = { min: { x: 0, y: 0 }, max: { x: 800, y: 600 } };
            const comet = matter.add.circle(700, 500, 5, { ...free, wrapBounds });
            const moon = matter.add.circle(600, 100, 5, free);
            const pull = (_: unknown, other: unknown): object | null => (other === moon ? { x: 0, y: 1e-5 } : null);
            matter.add.circle(600, 900, 5, { isStatic: true, attractors: [pull] });
            matter.body.setVelocity(comet, { x: 3, y: 0 });
            step(100);
            return places(bob.position, weight.position, comet.position, moon.position);
        },
    ],
    "a pointer drag": [
        4,
        (scene, step) => {
            ground(scene);
            const crate = sprite(scene, 200, 544);
            scene.matter.add.pointerConstraint();
            const send = (type: string, x: number, y: number): void => {
                const { left, top } = scene.game.canvas.getBoundingClientRect();
                const options = {
                    clientX: left + x,
                    clientY: top + y,
                    buttons: type === "mouseup" ? 0 : 1,
                    bubbles: true,
                };
                scene.game.canvas.dispatchEvent(new MouseEvent(type, options));
                step(type === "mouseup" ? 120 : 40);
            };
            step(10);
            send("mousedown", 205, 540);
            send("mousemove", 500, 200);
            const held = places(crate);
            send("mouseup", 500, 200);
            return [...held, ...places(crate)];
        },
    ],
    "debug drawing": [
        3,
        (scene, step) => {
            const { world, add } = scene.matter;
            ground(scene);
            add.worldConstraint(add.rectangle(300, 200, 60, 40), 100, 1, { pointA: { x: 300, y: 100 } });
            add.rectangle(500, 500, 80, 40);
            const shown = {
                showCollisions: true,
                showSeparations: true,
                showBounds: true,
                showAxes: true,
                showVelocity: true,
            };
            Object.assign(world.debugConfig, shown);
            step(120);
            const { data } =
                scene.game.context instanceof CanvasRenderingContext2D
                    ? scene.game.context.getImageData(0, 0, 800, 600)
                    : { data: [] };
            // The middle of all that is drawn, and a hundredth of how much that is.
            let [x, y, count] = [0, 0, 0];
            for (let i = 0; i < data.length; i += 4) {
                const lit = data[i] + data[i + 1] + data[i + 2] > 0 ? 1 : 0;
                [x, y, count] = [x + lit * ((i / 4) % 800), y + lit * Math.floor(i / 3200), count + lit];
            }
            return [x / count / 4, y / count / 4, count / 100];
        },
    ],
};

export interface Played {
    name: string;
    tolerance: number;
    numbers: number[];
    /** Only carom's update leaves a symbol on the engine. */
    stock: boolean;
}

async function playAll(): Promise<Played[]> {
    const { CANVAS, Game } = window.Phaser;
    const config = { type: CANVAS, width: 800, height: 600, banner: false, audio: { noAudio: true } };
    const game = await new Promise<Phaser.Game>((postBoot) => new Game({ ...config, callbacks: { postBoot } }));
    await new Promise(requestAnimationFrame);
    game.loop.stop();
    game.textures.createCanvas("block", 32, 32);
    let time = 0;
    return Object.entries(SCENES).map(([name, [tolerance, play]]) => {
        const physics = { matter: { autoUpdate: false, debug: name === "debug drawing" } };
        const scene = game.scene.add(name, { physics }, true) as Scene;
        const numbers = play(scene, (frames, each) => {
            for (let frame = 0; frame < frames; frame++) {
                each?.(frame);
                scene.matter.step(1000 / 60);
            }
            game.step((time += 1000 / 60), 1000 / 60);
        });
        const stock = Object.getOwnPropertySymbols(scene.matter.world.engine).length === 0;
        game.scene.remove(name);
        return { name, tolerance, numbers, stock };
    });
}

Object.assign(window, { playAll });
