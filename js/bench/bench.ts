// Times carom and its peers on the same scenes in one process: npm run bench [-- --repeats N --cpu-time WORD]
import Carom from "carom/matter";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { loadBox2D } from "./box2d";
import type { Contestant } from "./contestant";
import { matterStage } from "./matter-api";
import { play } from "./play";
import { loadRapier } from "./rapier";
import { type Scene, SCENES } from "./scenes";

const { values: flags, positionals: words } = parseArgs({
    options: { repeats: { type: "string", default: "3" }, "cpu-time": { type: "boolean" } },
    allowPositionals: true,
});

interface Result {
    milliseconds: number;
    /** At the end. It shows whether a stack stood or sank into itself. */
    height: number;
}

/** On a busy machine, the main thread's processor time is the steadier measure. Only Linux gives it. */
function now(): number {
    return flags["cpu-time"] ? parseInt(readFileSync("/proc/thread-self/schedstat", "utf8")) / 1e6 : performance.now();
}

function timeEach(count: number, action: () => unknown): number {
    const started = now();
    for (let i = 0; i < count; i++) {
        action();
    }
    return (now() - started) / count;
}

/** Every step counts, the first included, in which carom takes in the bodies. */
function time(contestant: Contestant, scene: Scene): Result {
    let events = 0;
    const stage = contestant(scene.game ? () => events++ : null);
    const frame = play(stage, scene);
    let height = 0;
    const milliseconds = timeEach(scene.steps, () => (height = frame()));
    stage.free?.();
    return { milliseconds, height: scene.game && events === 0 ? NaN : height };
}

function median(results: Result[]): Result {
    return results.sort((a, b) => a.milliseconds - b.milliseconds)[results.length >> 1];
}

function timeSnapshots(scene: Scene): void {
    const stage = matterStage(Carom, null);
    timeEach(300, play(stage, scene));
    const { Engine } = Carom;
    const snapshot = Engine.snapshot(stage.engine);
    const costs = {
        step: timeEach(3000, () => Engine.update(stage.engine)),
        snapshot: timeEach(3000, () => Engine.snapshot(stage.engine, snapshot)),
        restore: timeEach(3000, () => {
            Engine.restore(stage.engine, snapshot);
        }),
        toBytes: timeEach(30, () => snapshot.toBytes()),
    };
    const list = Object.entries(costs).map(([name, cost]) => `${name} ${cost.toPrecision(3)}`);
    console.log(`\nThe ${scene.name}, in ms: ${list.join(", ")}; ${Math.round(snapshot.toBytes().length / 1000)} KB`);
}

async function main(): Promise<void> {
    const Matter = createRequire(__filename)("matter-js") as typeof Carom;
    const contestants: Record<string, Contestant> = {
        carom: (heard) => matterStage(Carom, heard),
        "Matter 0.20": (heard) => matterStage(Matter, heard),
        "box2d3-wasm": await loadBox2D(),
        Rapier: await loadRapier(),
    };
    const [own, ...peers] = Object.keys(contestants);
    const size = gzipSync(readFileSync(require.resolve("carom/matter"))).length;
    console.log(
        `Node ${process.version} on ${cpus()[0].model}; dist/matter.js is ${Math.round(size / 1000)} KB gzipped\n`,
    );
    const headings = peers.map((peer) => `${peer} / ${own}`).join(" | ");
    console.log(`| Scene | ${own}, ms a step | ${headings} | Mean height at the end, px |`);
    console.log(`|---|--:|${"--:|".repeat(peers.length)}---|`);
    for (const scene of SCENES.filter(({ name }) => words.every((word) => name.includes(word)))) {
        console.error(`Timing the ${scene.name}. Matter can take minutes over a large scene.`);
        // The engines take turns, so that a slow spell of the machine falls on all of them.
        const rounds = Array.from({ length: Math.max(Number(flags.repeats) || 1, 1) }, () =>
            Object.values(contestants).map((contestant) => time(contestant, scene)),
        );
        const results = rounds[0].map((_, i) => median(rounds.map((round) => round[i])));
        const [{ milliseconds }, ...others] = results;
        const ratios = others.map((other) => (other.milliseconds / milliseconds).toFixed(1));
        const heights = results.map(({ height }) => height.toFixed(0)).join(", ");
        console.log(`| ${[scene.name, milliseconds.toPrecision(3), ...ratios, heights].join(" | ")} |`);
    }
    timeSnapshots(SCENES[1]);
}

void main();
