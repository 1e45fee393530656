// Compiles the engine and its binding to WebAssembly.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { writeBoundary } from "./boundary";

export const PACKAGE_ROOT = path.resolve(__dirname, "..");
export const WASM_FOLDER = path.join(PACKAGE_ROOT, "build", "wasm");

/** The Debian package that has each program. */
const TOOLS = { emcmake: "emscripten", cmake: "cmake", ninja: "ninja-build" };

/** Output goes to standard error, so that `npm pack` prints only the name of the tarball. */
export function run(program: string, ...parameters: string[]): void {
    execFileSync(program, parameters, {
        cwd: PACKAGE_ROOT,
        stdio: ["ignore", 2, 2],
        env: { DEBIAN_FRONTEND: "noninteractive", ...process.env },
    });
}

/** The Binaryen that Emscripten uses need not be on PATH. */
export function runBinaryen(program: string, ...parameters: string[]): void {
    const root = execFileSync("em-config", ["BINARYEN_ROOT"], { encoding: "utf8" }).trim();
    run(path.join(root, "bin", program), ...parameters);
}

function isInstalled(program: string): boolean {
    return !spawnSync(program, ["--version"]).error;
}

function installTools(): void {
    const missing = Object.entries(TOOLS).flatMap(([program, name]) => (isInstalled(program) ? [] : [name]));
    if (missing.length === 0) {
        return;
    }
    if (!isInstalled("apt-get")) {
        throw new Error(`To build carom, install these and put them on PATH: ${missing.join(", ")}`);
    }
    console.error(`Installing from Debian's packages: ${missing.join(", ")}`);
    const [program, ...prefix] = process.getuid?.() === 0 ? ["apt-get"] : ["sudo", "apt-get"];
    run(program, ...prefix, "update", "-qq");
    run(program, ...prefix, "install", "-y", "-qq", "--no-install-recommends", ...missing);
}

/** Builds a target of native/CMakeLists.txt. */
export function buildTarget(target: string): void {
    installTools();
    writeBoundary(PACKAGE_ROOT);
    if (!existsSync(path.join(WASM_FOLDER, "build.ninja"))) {
        run("emcmake", "cmake", "-S", "native", "-B", WASM_FOLDER, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release");
    }
    const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
    run("cmake", "--build", WASM_FOLDER, "--target", target, "--parallel", jobs);
}
