// The packed tarball, installed in an empty folder as a user would, and the code in the docs run against it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PACKAGE_ROOT } from "./support";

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
execute(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    "--no-fund",
    `./${execute("npm", "pack", "--ignore-scripts", "--silent", PACKAGE_ROOT)}`,
);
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
    execute(
        process.execPath,
        require.resolve("typescript/bin/tsc"),
        "--strict",
        "--module",
        "nodenext",
        ...Object.keys(sources),
    );
    for (const name of Object.keys(sources)) {
        assert.equal(execute(process.execPath, name.replace(/ts$/, "js")), "370");
    }
});

test("the script-tag file is under 250 KB gzipped", () => {
    const size = gzipSync(readFileSync(path.join(folder, "node_modules", "carom", "dist", "matter.js"))).length;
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
