// Times carom, Matter and Rapier on the same scenes in one process: npm run bench [-- --repeats N --cpu-time WORD]
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { type Contestant, loadContestants } from "./contestants";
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

/** On a busy machine, processor time is the steadier measure. */
function now(): number {
    const { user, system } = process.cpuUsage();
    return flags["cpu-time"] ? (user + system) / 1000 : performance.now();
}

/** Every step counts, the first included, in which carom takes in the bodies. */
function time(contestant: Contestant, { items, steps }: Scene): Result {
    const run = contestant(items);
    const started = now();
    let height = 0;
    for (let i = 0; i < steps; i++) {
        height = run.step();
    }
    const milliseconds = (now() - started) / steps;
    run.free?.();
    return { milliseconds, height };
}

function median(results: Result[]): Result {
    return results.sort((a, b) => a.milliseconds - b.milliseconds)[results.length >> 1];
}

async function main(): Promise<void> {
    const { carom, Matter, Rapier } = await loadContestants();
    const size = gzipSync(readFileSync(require.resolve("carom/matter"))).length;
    console.log(
        `Node ${process.version} on ${cpus()[0].model}; dist/matter.js is ${Math.round(size / 1000)} KB gzipped\n`,
    );
    console.log(
        "| Scene | carom, ms a step | Matter 0.20 | Rapier | Matter / carom | Rapier / carom | Mean height at the end, px |",
    );
    console.log("|---|--:|--:|--:|--:|--:|---|");
    for (const scene of SCENES.filter(({ name }) => words.every((word) => name.includes(word)))) {
        console.error(`Timing the ${scene.name}. Matter can take minutes over a large scene.`);
        // The engines take turns, so that a slow spell of the machine falls on all of them.
        const rounds = Array.from({ length: Math.max(Number(flags.repeats) || 1, 1) }, () =>
            [carom, Matter, Rapier].map((contestant) => time(contestant, scene)),
        );
        const results = [0, 1, 2].map((i) => median(rounds.map((round) => round[i])));
        const times = results.map(({ milliseconds }) => milliseconds.toPrecision(3));
        const ratios = results.slice(1).map(({ milliseconds }) => (milliseconds / results[0].milliseconds).toFixed(1));
        const heights = results.map(({ height }) => height.toFixed(0)).join(", ");
        console.log(`| ${[scene.name, ...times, ...ratios, heights].join(" | ")} |`);
    }
}

void main();
