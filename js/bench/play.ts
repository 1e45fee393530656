import type { Stage } from "./contestant";
import type { Scene } from "./scenes";

/** In a game, each body that is not on a rod is replaced after about this many frames. */
const LIFETIME = 180;

/**
 * Builds the scene, and returns its frame, which gives the mean height of the moving bodies. A plain frame steps and
 * reads each position. A game's has a rod for each ten bodies, and also spawns, casts three rays and reads each vertex.
 */
export function play(stage: Stage, { items, game }: Scene): () => number {
    const moving = items.filter(({ fixed }) => !fixed);
    items.filter(({ fixed }) => fixed).forEach((item) => stage.add(item));
    const bodies = moving.map((item) => stage.add(item));
    const rods = game ? Math.floor(bodies.length / 10) : 0;
    for (let i = 0; i < 2 * rods; i += 2) {
        stage.join(bodies[i], bodies[i + 1], Math.hypot(moving[i].x - moving[i + 1].x, moving[i].y - moving[i + 1].y));
    }
    const loose = bodies.length - 2 * rods;
    const top = Math.min(...moving.map(({ y }) => y));
    let [frames, spawned] = [0, 0];

    const playGame = (): number => {
        for (frames++; spawned < (frames * loose) / LIFETIME; spawned++) {
            const index = 2 * rods + (spawned % loose);
            stage.remove(bodies[index]);
            bodies[index] = stage.add({ ...moving[(7 * spawned) % moving.length], y: top - 60 });
        }
        let seen = 0;
        for (let ray = 0; ray < 3; ray++) {
            const from = stage.position(bodies[(frames + 7 * ray) % bodies.length]);
            seen += stage.hits({ x: from.x, y: from.y + 15 }, { x: from.x + 20, y: from.y + 60 }) ? 1 : 0;
        }
        for (const body of bodies) {
            seen += stage.sumOfVertices(body);
        }
        return seen;
    };
    return () => {
        stage.step();
        let sum = game && !Number.isFinite(playGame()) ? NaN : 0;
        for (const body of bodies) {
            sum -= stage.position(body).y;
        }
        return sum / bodies.length;
    };
}
