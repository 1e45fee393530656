// Runs every test file. They are compiled once, here, rather than by a loader in each of their processes.
import { buildSync } from "esbuild";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { buildTarget, PACKAGE_ROOT } from "./wasm";

const wanted = process.argv.slice(2);
const names = readdirSync(path.join(PACKAGE_ROOT, "test"))
    .filter((file) => file.endsWith(".test.ts"))
    .map((file) => path.basename(file, ".test.ts"))
    .filter((name) => wanted.length === 0 || wanted.includes(name));

if (names.includes("determinism")) {
    buildTarget("hashes");
}
buildSync({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: names.map((name) => `test/${name}.test.ts`),
    outdir: "build/test",
    bundle: true,
    packages: "external",
    platform: "node",
    sourcemap: true,
});
const files = names.map((name) => `build/test/${name}.test.js`);
const flags = [
    "--expose-gc",
    // A function that waits to be optimised in the background keeps its objects alive, which blurs a reading of memory.
    "--no-concurrent-recompilation",
    "--enable-source-maps",
    // It repeats the failures at the end, which is the part of a log that gets shown.
    "--test-reporter=spec",
];
const options = { cwd: PACKAGE_ROOT, stdio: "inherit" } as const;
process.exitCode = spawnSync(process.execPath, [...flags, "--test", ...files], options).status ?? 1;
