// The same scenes in Chromium, on stock Phaser and on Phaser with carom.
import { buildSync } from "esbuild";
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { visit, withChromium } from "./chromium";
import type { Played } from "./phaser-scenes";
import { assertNear, PACKAGE_ROOT } from "./support";

declare function playAll(): Promise<Played[]>;

const inBuild = (name: string): string => path.join(PACKAGE_ROOT, "build", name);
const scriptTag = (file: string): string => `<script src="${pathToFileURL(file).href}"></script>`;

function bundle(name: string, contents: string): string {
    buildSync({ stdin: { contents, resolveDir: PACKAGE_ROOT }, bundle: true, outfile: inBuild(name) });
    return scriptTag(inBuild(name));
}

async function play(browser: Browser, scripts: string): Promise<Played[]> {
    writeFileSync(inBuild("phaser.html"), `<!doctype html><meta charset="utf-8"><body>${scripts}</body>`);
    let played: Played[] = [];
    await visit(browser, inBuild("phaser.html"), "", async (page) => {
        played = await page.evaluate(() => playAll());
    });
    return played;
}

test("Phaser in Chromium", (context) =>
    withChromium(async (browser) => {
        const scenes = bundle("phaser-scenes.js", 'import "./test/phaser-scenes";');
        const adapters = {
            phaser3: `${scriptTag(path.join(PACKAGE_ROOT, "dist", "phaser.js"))}<script>CaromPhaser.install()</script>`,
            phaser: bundle("phaser-module.js", 'import { install } from "carom/phaser"; install(window.Phaser);'),
        };
        for (const [name, adapter] of Object.entries(adapters)) {
            const phaser = scriptTag(path.join(PACKAGE_ROOT, "node_modules", name, "dist", "phaser.min.js"));
            const expected = await play(browser, phaser + scenes);
            const actual = await play(browser, phaser + adapter + scenes);
            for (const [i, want] of expected.entries()) {
                await context.test(`${name} plays ${want.name} alike`, () => {
                    assert.deepEqual([actual[i].stock, want.stock], [false, true]);
                    want.numbers.forEach((number, j) => {
                        assertNear(
                            actual[i].numbers[j],
                            number,
                            want.tolerance,
                            `number ${j} of ${actual[i].numbers.join()}`,
                        );
                    });
                });
            }
        }
    }));
