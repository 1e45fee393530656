// Gzip sees only the last 32 KB, so a module in which like functions follow each other is about 2% smaller to
// download than one in the linker's order.
import { readFileSync, writeFileSync } from "node:fs";
import { runBinaryen } from "./wasm";

/** Functions are alike as far as they share runs of this many instructions. */
const RUN_LENGTH = 5;
/** A function is mostly out of gzip's sight once this many runs have followed it. */
const MEMORY = 30_000;
/** Added to each function's runs, or the smallest would always win. */
const HANDICAP = 20;

const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext"].map((name) => `--enable-${name}`);
/** A first call compiles a whole function, so only a small one is merged into its one caller. */
const INLINING_LIMITS = ["--one-caller-inline-max-function-size=150", "--always-inline-max-function-size=10"];

/** Emscripten puts nothing in the first kilobyte, and a failed check calls the host before it traps. */
const ASSUMPTIONS = ["--low-memory-unused", "--traps-never-happen"];

function optimise(from: string, to: string): void {
    runBinaryen("wasm-opt", ...FEATURES, ...INLINING_LIMITS, ...ASSUMPTIONS, "-Oz", from, "-o", to);
}

function runsIn(text: string): string[] {
    const instructions = text.replaceAll(/\(local \$.*/g, "").match(/\([\w.]+/g) ?? [];
    return [...new Set(instructions.map((_, i) => instructions.slice(i, i + RUN_LENGTH).join("")))];
}

/** Each next function is the one that has most in common with those just before. A rare run counts for more. */
function inOrderOfLikeness(functions: readonly string[]): string[] {
    const runs = functions.map(runsIn);
    const holders = new Map<string, number[]>(runs.flat().map((key) => [key, []]));
    runs.forEach((own, index) => {
        own.forEach((key) => holders.get(key)?.push(index));
    });
    let shared = new Float64Array(functions.length);
    const share = (index: number): number => shared[index] / (runs[index].length + HANDICAP);
    const left = new Set(functions.keys());
    return functions.map(() => {
        const next = [...left].reduce((best, index) => (share(index) > share(best) ? index : best));
        left.delete(next);
        shared = shared.map((sum) => (sum * MEMORY) / (MEMORY + runs[next].length));
        for (const others of runs[next].map((key) => holders.get(key) ?? [])) {
            for (const other of others) {
                shared[other] += 1 / others.length;
            }
        }
        return functions[next];
    });
}

/** Writes the module with its functions in that order. Each time, Binaryen still finds something to remove. */
export function arrangeModule(from: string, to: string): void {
    const listing = `${from}.wat`;
    optimise(from, to);
    runBinaryen("wasm-dis", to, "-o", listing);
    const [head, ...functions] = readFileSync(listing, "utf8")
        .replace(/\)\s*$/, "")
        // Alignments are only hints, and take no room if they are all the same.
        .replaceAll(/(\.(?:load|store)\w*(?: offset=\d+)?)(?: align=\d+)?/g, "$1 align=1")
        .split(/^(?= \(func )/m);
    writeFileSync(listing, `${head}${inOrderOfLikeness(functions).join("")})`);
    optimise(listing, to);
}
