import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PACKAGE_ROOT } from "./support";

const RUN_UNDER_WASI = `
    const wasi = new (require("node:wasi").WASI)({ version: "preview1", args: ["hashes"], returnOnExit: true });
    const imports = { wasi_snapshot_preview1: wasi.wasiImport, env: new Proxy({}, { get: () => () => 0 }) };
    const compiled = new WebAssembly.Module(require("node:fs").readFileSync(process.argv[1]));
    process.exitCode = wasi.start(new WebAssembly.Instance(compiled, imports));`;

test("the WebAssembly build prints the hashes that the native build does", () => {
    const program = path.join(PACKAGE_ROOT, "build", "wasm", "hashes.wasm");
    const { status, stdout, stderr } = spawnSync(
        process.execPath,
        ["--experimental-wasi-unstable-preview1", "-e", RUN_UNDER_WASI, program],
        { encoding: "utf8" },
    );
    assert.equal(status, 0, stderr);
    const native = readFileSync(path.join(PACKAGE_ROOT, "..", "tests", "determinism", "expected.txt"), "utf8");
    // The package is built without fields and pulleys.
    assert.equal(stdout, native.replace(/^(fields|hoists) .*\n/gm, ""));
});
