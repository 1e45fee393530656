// Builds dist/: the script-tag and CommonJS file, the ES modules and the types. Also builds the playground's script.
import { buildSync, type BuildOptions } from "esbuild";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { minify_sync } from "terser";
import { arrangeModule } from "./arrange";
import { packModule } from "./pack";
import { buildTarget, PACKAGE_ROOT, run, WASM_FOLDER } from "./wasm";

const load = createRequire(__filename);
const inDist = (name: string): string => path.join(PACKAGE_ROOT, "dist", name);

const NOTICE = "/*! carom, under the MIT License */\n";

/** Node prints the whole line of an uncaught error. */
const LONGEST_LINE = 20_000;

function bundle(contents: string, outfile: string, options: BuildOptions): void {
    buildSync({
        stdin: { contents, resolveDir: PACKAGE_ROOT },
        outfile,
        bundle: true,
        target: "es2020",
        minify: true,
        lineLimit: LONGEST_LINE,
        ...options,
    });
}

/** Terser's output gzips a kilobyte smaller than esbuild's. It inlines nothing, which would change the speed. */
function shrink(file: string): void {
    const { code = "" } = minify_sync(readFileSync(file, "utf8"), {
        ecma: 2020,
        compress: { passes: 2, inline: false, reduce_funcs: false, negate_iife: false },
        // A page that names no encoding would misread any other character, and a browser reads such a script more slowly.
        format: { ascii_only: true, max_line_len: LONGEST_LINE, wrap_func_args: true },
    });
    writeFileSync(file, code);
}

/**
 * One file for a script tag, CommonJS and AMD, and one for a browser's own `import`. Node and bundlers import a thin
 * wrapper of the first, so that `import` and `require` share one copy.
 */
function buildEntry(name: string, source: string, globalName: string, define: Record<string, string>): void {
    const entry = `import api from "./src/${source}";\n`;
    const publish =
        'if (typeof module === "object" && module && typeof exports === "object") module.exports = build();' +
        'else if (typeof define === "function" && define.amd) define([], build);' +
        `else globalThis.${globalName} = build();`;
    bundle(`${entry}built = api;`, inDist(`${name}.js`), {
        define,
        format: "esm",
        banner: { js: `${NOTICE}(function (build) {${publish}})((function () {"use strict"; var built;` },
        // The extra parentheses have a browser compile the function at once, and not read it twice.
        footer: { js: "return built;}));" },
    });
    shrink(inDist(`${name}.js`));

    const names = Object.keys(load(inDist(`${name}.js`)) as object).join(", ");
    const exports = `export default api;\nexport const { ${names} } = api;\n`;
    bundle(entry + exports, inDist(`${name}.mjs`), { define, format: "esm", banner: { js: NOTICE } });
    writeFileSync(inDist(`${name}.shared.mjs`), `import api from "./${name}.js";\n${exports}`);
}

function writeTypes(name: string, globalName: string): void {
    const header = '/// <reference lib="dom" />\n/// <reference lib="es2020" />\n';
    const source = `"./types/${name}.js"`;
    writeFileSync(inDist(`${name}.d.mts`), `${header}export * from ${source};\nexport * as default from ${source};\n`);
    writeFileSync(
        inDist(`${name}.d.ts`),
        `${header}import * as api from ${source};\nexport = api;\nexport as namespace ${globalName};\n`,
    );
}

buildTarget("binding");
buildTarget("unpack");
rmSync(inDist(""), { recursive: true, force: true });
mkdirSync(inDist(""));
arrangeModule(path.join(WASM_FOLDER, "binding.wasm"), inDist("carom.wasm"));
const wasm = readFileSync(inDist("carom.wasm"));
const packed = packModule(wasm, readFileSync(path.join(WASM_FOLDER, "unpack.wasm")));
const embedded = { CAROM_WASM: JSON.stringify(packed) };
buildEntry("matter", "entry", "Matter", embedded);
buildEntry("phaser", "phaser-entry", "CaromPhaser", embedded);
run(process.execPath, load.resolve("typescript/bin/tsc"), "--project", "tsconfig.types.json");
writeTypes("matter", "Matter");
writeTypes("phaser", "CaromPhaser");
bundle('import "./playground/main";', path.join(PACKAGE_ROOT, "build", "playground.js"), { format: "iife" });
console.error(`dist/matter.js is ${Math.round(gzipSync(readFileSync(inDist("matter.js"))).length / 1000)} KB gzipped`);
