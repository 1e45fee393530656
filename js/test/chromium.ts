import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import { PACKAGE_ROOT } from "./support";

/** In milliseconds. It only has to end a hang, even on a very busy machine. */
const PATIENCE = 300_000;

function findChromium(): string {
    const folders = (process.env.PATH ?? "").split(path.delimiter);
    const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
        folders.map((folder) => path.join(folder, name)),
    );
    return (
        process.env.CHROMIUM ??
        candidates.find(existsSync) ??
        assert.fail("install chromium, or set CHROMIUM to a browser")
    );
}

export async function visit(
    browser: Browser,
    file: string,
    query: string,
    use: (page: Page) => Promise<void>,
): Promise<void> {
    const page = await browser.newPage({ viewport: { width: 1180, height: 700 }, hasTouch: true });
    const errors: string[] = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(pathToFileURL(path.resolve(PACKAGE_ROOT, file)).href + query);
    await use(page);
    await page.close();
    assert.deepEqual(errors, []);
}

export async function withChromium(use: (browser: Browser) => Promise<void>): Promise<void> {
    const browser = await chromium.launch({
        executablePath: findChromium(),
        args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
        timeout: PATIENCE,
    });
    try {
        await use(browser);
    } finally {
        await browser.close();
    }
}
