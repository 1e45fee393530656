// The packed tarball, installed in an empty folder as a user would, and the code in the docs run against it.
import { buildSync } from "esbuild";
import assert from "node:assert/strict";
import { isAscii } from "node:buffer";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PACKAGE_ROOT } from "./support";
import { programForEveryType } from "./types-program";

const TSC = require.resolve("typescript/bin/tsc");
const folder = mkdtempSync(path.join(tmpdir(), "carom-package-"));

function execute(program: string, ...parameters: string[]): string {
    const { status, stdout, stderr } = spawnSync(program, parameters, { cwd: folder, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
    return stdout.trim();
}

function runFile(name: string, source: string): string {
    writeFileSync(path.join(folder, name), source);
    return execute(process.execPath, name);
}

writeFileSync(path.join(folder, "package.json"), "{}");
const tarball = execute("npm", "pack", "--ignore-scripts", "--silent", PACKAGE_ROOT);
execute("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`, `matter-js@file:${tarball}`);
after(() => {
    rmSync(folder, { recursive: true });
});

/** Prints 370, where the ball comes to rest. */
const SCENE = `
    const engine = Matter.Engine.create();
    const ball = Matter.Bodies.circle(0, 0, 20);
    Matter.Composite.add(engine.world, [ball, Matter.Bodies.rectangle(0, 400, 800, 20, { isStatic: true })]);
    for (let i = 0; i < 120; i++) Matter.Engine.update(engine, 1000 / 60);
    console.log(String(Math.round(ball.position.y)));`;

test("it runs through require, and sets no global", () => {
    assert.equal(
        runFile("a.cjs", `const Matter = require("carom/matter"); ${SCENE} console.log(typeof globalThis.Matter);`),
        "370\nundefined",
    );
});

test("it runs through every kind of import, as the same copy that require gives", () => {
    const mixed = `
        import { createRequire } from "node:module";
        import { Engine, Composite } from "carom/matter";
        const Matter = { Engine, Composite, Bodies: createRequire(import.meta.url)("carom/matter").Bodies };`;
    const forBrowsers = 'import Matter from "./node_modules/carom/dist/matter.mjs";';
    for (const header of [
        'import Matter from "carom/matter";',
        'import * as Matter from "carom/matter";',
        mixed,
        forBrowsers,
    ]) {
        assert.equal(runFile("a.mjs", header + SCENE), "370");
    }
});

test("it compiles under strict tsc, with types that catch mistakes", () => {
    const typed = `${SCENE}
        const typed: Matter.Body = ball;
        Matter.Events.on(engine, "collisionStart", ({ pairs }) => pairs[0].bodyA === typed);
        Matter.Events.on(engine, "collisionEnd", (event: Matter.IEventCollision<Matter.Engine>) => event.pairs);
        // @ts-expect-error
        Matter.Events.on(engine, "afterUpdate", ({ pairs }) => pairs);
        // @ts-expect-error
        () => Matter.Body.setVelocity(ball, 5);`;
    const sources = {
        "b.mts": 'import Matter from "carom/matter";',
        "c.mts": 'import * as Matter from "carom/matter";',
        "d.cts": 'import Matter from "carom/matter";',
    };
    for (const [name, header] of Object.entries(sources)) {
        writeFileSync(path.join(folder, name), header + typed);
    }
    execute(process.execPath, TSC, "--strict", "--module", "nodenext", ...Object.keys(sources));
    for (const name of Object.keys(sources)) {
        assert.equal(execute(process.execPath, name.replace(/ts$/, "js")), "370");
    }
});

test("under the alias matter-js, a plugin from npm gets carom", () => {
    cpSync(
        path.dirname(require.resolve("matter-wrap/package.json")),
        path.join(folder, "node_modules", "matter-wrap"),
        {
            recursive: true,
        },
    );
    const program = `
        const Matter = require("matter-js");
        require("matter-wrap");
        Matter.use("matter-wrap");
        const engine = Matter.Engine.create();
        const ball = Matter.Bodies.circle(0, 0, 5, { plugin: { wrap: { min: { x: -9, y: 0 }, max: { x: 9, y: 99 } } } });
        Matter.Composite.add(engine.world, ball);
        for (let i = 0; i < 300; i++) Matter.Engine.update(engine);
        console.log(engine.laws, Math.abs(ball.position.y - 50) < 90, require("carom") === require("carom/matter"));`;
    assert.equal(runFile("a.cjs", program), "matter true true");
});

test("a bundle that both imports and requires it has one copy", () => {
    writeFileSync(path.join(folder, "library.cjs"), 'module.exports = require("carom/matter").Engine;');
    const contents = `
        import Matter, { Engine } from "carom";
        import required from "./library.cjs";
        ${SCENE} console.log(String(required === Engine));`;
    for (const platform of ["browser", "node"] as const) {
        const { outputFiles } = buildSync({
            stdin: { contents, resolveDir: folder },
            bundle: true,
            write: false,
            platform,
        });
        assert.equal(runFile("bundle.cjs", outputFiles[0].text), "370\ntrue");
    }
});

test("it runs under AMD, in a host that has few globals", () => {
    const program = `
        const source = require("node:fs").readFileSync(require.resolve("carom"), "utf8");
        const before = "delete globalThis.FinalizationRegistry; let Matter; function define(_, build) { Matter = build(); } define.amd = {};";
        require("node:vm").runInNewContext(before + source + ${JSON.stringify(SCENE)}, { console, TextEncoder });`;
    assert.equal(runFile("a.cjs", program), "370");
});

test("where synchronous compiling is refused, load() takes the script's copy or carom.wasm in any form", () => {
    const sources = [
        "",
        "bytes",
        "compiled",
        "new Response(bytes)",
        '`data:application/wasm;base64,${bytes.toString("base64")}`',
    ];
    for (const source of sources) {
        const program = `
            const assert = require("node:assert");
            const Matter = require("carom");
            const bytes = require("node:fs").readFileSync(require.resolve("carom/carom.wasm"));
            const compiled = new WebAssembly.Module(bytes);
            new Response();
            for (const name of ["Module", "Instance"]) {
                WebAssembly[name] = new Proxy(WebAssembly[name], { construct() { throw new RangeError("too large"); } });
            }
            assert.throws(() => Matter.Engine.update(Matter.Engine.create()), /too large.*await load/);
            assert.rejects(Matter.load(bytes.subarray(9)), /carom could not load its engine/).then(async () => {
                await Matter.load(${source});
                for (let i = 0; i < 40; i++) Matter.Engine.update(Matter.Engine.create());
                ${SCENE}
            });`;
        assert.equal(runFile("a.cjs", program), "370");
    }
});

test("carom/phaser loads without Phaser, and says what it needs", () => {
    const program = `
        import { install } from "carom/phaser";
        try { install({}); } catch (error) { console.log(error.message); }`;
    assert.match(runFile("a.mjs", program), /needs Phaser 3.90 or 4/);
});

test("all that @types/matter-js allows compiles against it too, and its Body can be extended", () => {
    const types = path.dirname(require.resolve("matter-js-types/package.json"));
    cpSync(types, path.join(folder, "node_modules", "reference"), { recursive: true });
    const extending = (name: string): string => `
        import { Bodies } from "${name}";
        declare module "${name}" { interface Body { hp: number } }
        export const hp: number = Bodies.circle(0, 0, 1).parent.hp;`;
    const sources = {
        "reference.cts": programForEveryType("reference"),
        "every.cts": programForEveryType("carom"),
        "every.mts": programForEveryType("carom/matter"),
        "extended.cts": extending("matter-js"),
        "global.cts": "let body: Matter.Body | undefined;",
    };
    for (const [name, source] of Object.entries(sources)) {
        writeFileSync(path.join(folder, name), source);
    }
    const [reference, ...others] = Object.keys(sources);
    for (const files of [[reference], others]) {
        execute(process.execPath, TSC, "--strict", "--noEmit", "--module", "nodenext", ...files);
    }
});

test("the script-tag file is ASCII, and under 250 KB gzipped", () => {
    const script = readFileSync(path.join(folder, "node_modules", "carom", "dist", "matter.js"));
    assert.ok(isAscii(script));
    const size = gzipSync(script).length;
    assert.ok(size < 250_000, `it is ${size} bytes`);
});

const repository = path.join(PACKAGE_ROOT, "..");
const pages = [
    "README.md",
    "js/README.md",
    ...readdirSync(path.join(repository, "docs")).map((name) => `docs/${name}`),
];
for (const page of pages.filter((name) => name.endsWith(".md"))) {
    const blocks = [
        ...readFileSync(path.join(repository, page), "utf8").matchAll(/^```(?:js|javascript)\n(.*?)^```/gms),
    ];
    blocks.forEach(([, code], i) => {
        test(`JavaScript block ${i + 1} of ${page} runs`, () => {
            runFile(/^import /m.test(code) ? "block.mjs" : "block.cjs", code);
        });
    });
}
