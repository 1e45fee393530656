// Real pages in real Chromium, opened from files. Screenshots go to build/screenshots.
import type Carom from "carom/matter";
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { visit, withChromium } from "./chromium";
import { assertNear, PACKAGE_ROOT } from "./support";

/** The globals of the pages. */
declare const render: Carom.Render;
declare const runner: Carom.Runner;
declare const Matter: typeof Carom;

/** Steps without waiting for real time, then lets a frame be drawn. */
async function advance(page: Page, steps: number): Promise<void> {
    await page.evaluate(async (count) => {
        for (let i = 0; i < count; i++) {
            Matter.Engine.update(render.engine);
        }
        await new Promise(requestAnimationFrame);
    }, steps);
}

function positions(page: Page, category = -1): Promise<Carom.Vector[]> {
    return page.evaluate(
        (wanted) =>
            Matter.Composite.allBodies(render.engine.world)
                .filter((body) => !body.isStatic && body.collisionFilter.category & wanted)
                .map((body) => body.position),
        category,
    );
}

function paintedPixels(page: Page): Promise<number> {
    return page.evaluate(
        () => render.context.getImageData(0, 0, 800, 500).data.filter((value, i) => i % 4 === 3 && value > 0).length,
    );
}

async function screenshot(page: Page, name: string): Promise<void> {
    await page.screenshot({ path: path.join(PACKAGE_ROOT, "build", "screenshots", `${name}.png`) });
}

/** Drags whatever is topmost at the last body's centre to a point of the canvas, and expects a body to follow. */
async function drag(page: Page, by: "mouse" | "touch", to: Carom.Vector): Promise<void> {
    const corner = (await page.locator("canvas").boundingBox()) ?? assert.fail();
    const from = (await positions(page)).at(-1) ?? assert.fail();
    const session = await page.context().newCDPSession(page);
    await page.evaluate(
        (type) => {
            addEventListener(type, () => (document.body.dataset.released = type));
        },
        by === "touch" ? "touchcancel" : "mouseup",
    );
    const send = async (phase: 0 | 1 | 2, point: Carom.Vector): Promise<void> => {
        const at = { x: corner.x + point.x, y: corner.y + point.y };
        await (by === "touch"
            ? session.send("Input.dispatchTouchEvent", {
                  type: (["touchStart", "touchMove", "touchCancel"] as const)[phase],
                  touchPoints: phase < 2 ? [at] : [],
              })
            : session.send("Input.dispatchMouseEvent", {
                  type: (["mousePressed", "mouseMoved", "mouseReleased"] as const)[phase],
                  button: "left",
                  ...at,
              }));
        if (phase === 2) {
            // The browser need not have delivered a cancel by the time that it answers.
            await page.waitForFunction(() => document.body.dataset.released);
        }
        await advance(page, phase === 2 ? 150 : 20);
    };
    const distance = async (): Promise<number> =>
        Math.min(...(await positions(page)).map(({ x, y }) => Math.hypot(x - to.x, y - to.y)));
    await send(0, from);
    await send(1, to);
    await advance(page, 20);
    assertNear(await distance(), 0, 5, `the distance from the ${by}`);
    await send(2, to);
    assert.ok((await distance()) > 60, "the body falls when it is let go");
}

async function checkGroups(page: Page, passing: boolean): Promise<void> {
    // The page runs by itself up to a fixed step. From there the test steps it, so the machine's speed plays no part.
    await page.waitForFunction(() => !runner.enabled);
    await advance(page, 240);
    const stacked = (await positions(page)).filter(({ y }) => y < 430).length;
    assert.ok(passing ? stacked === 0 : stacked > 20, `${stacked} bodies lie on others`);
    assert.ok((await paintedPixels(page)) > 5000);
    await screenshot(page, passing ? "groups-passing" : "groups-piling");
    await drag(page, passing ? "touch" : "mouse", { x: 400, y: 80 });
}

async function checkControls(page: Page): Promise<void> {
    const time = (): Promise<number> => page.evaluate(() => render.engine.timing.timestamp);
    await page.waitForFunction(() => render.engine.timing.timestamp > 100);
    await page.getByRole("button", { name: "Pause" }).click();
    // How far the scene got before the click depends on the machine.
    await page.getByRole("button", { name: "Restart" }).click();
    const paused = await time();
    assert.equal(paused, 0);
    await advance(page, 0);
    await page.getByRole("button", { name: "Step" }).click();
    await advance(page, 0);
    assertNear((await time()) - paused, 1000 / 60, 1e-6);

    const onSieve = async (): Promise<number> => (await positions(page, 2)).filter(({ y }) => y < 330).length;
    await advance(page, 200);
    assert.equal(await onSieve(), 30);
    await drag(page, "mouse", { x: 400, y: 60 });
    await page.getByLabel("sieve and boxes").uncheck();
    await page.getByLabel("gems and boxes").uncheck();
    await page.getByLabel("balls and boxes").uncheck();
    await advance(page, 200);
    assert.equal(await onSieve(), 0);
    await page.getByRole("button", { name: "Resume" }).click();
    await page.waitForFunction((since) => render.engine.timing.timestamp > since, await time());
}

async function checkDemos(page: Page): Promise<void> {
    await page.getByRole("button", { name: "Pause" }).click();
    for (const name of await page.locator("option").allTextContents()) {
        await page.getByLabel("Demo").selectOption(name);
        await advance(page, 200);
        await screenshot(page, `playground-${name}`);
        await page.evaluate(() => {
            for (const body of Matter.Composite.allBodies(render.engine.world).filter(({ isStatic }) => !isStatic)) {
                Matter.Body.setVelocity(body, { x: 15, y: -40 });
                Matter.Body.setAngularVelocity(body, 0.3);
            }
        });
        for (const steps of [20, 600]) {
            await advance(page, steps);
            const right = name === "Bullets" ? 700 : 800;
            const strays = (await positions(page)).filter(({ x, y }) => !(x > 0 && x < right && y > 0 && y < 560));
            assert.deepEqual(strays, [], name);
        }
        if (name === "Car") {
            assertNear(await page.evaluate(() => render.engine.world.bodies[5].angle), 0, 0.7, "the car's angle");
        }
    }
}

async function checkRenderer(page: Page): Promise<void> {
    const changes = await page.evaluate(async () => {
        const { Bodies, Body, Composite, Engine, Mouse, Render } = Matter;
        const engine = Engine.create({ gravity: { y: 0 } });
        const view = Render.create({ engine, options: { width: 200, height: 200, pixelRatio: 2 } });
        const cross = Bodies.fromVertices(
            50,
            50,
            Matter.Vertices.fromPath("0 0 60 0 60 20 20 20 20 60 0 60"),
            {},
            true,
        );
        const box = Bodies.rectangle(140, 140, 40, 40);
        Composite.add(engine.world, [cross, box, Bodies.circle(140, 160, 20)]);
        Body.setVelocity(cross, { x: 5, y: 0 });
        view.mouse = Mouse.create(view.canvas);
        view.mouse.position.y = 100;
        Engine.update(engine);
        const picture = (): string => {
            Render.run(view);
            Render.stop(view);
            return view.canvas.toDataURL();
        };
        const plain = picture();
        const overlays = Object.keys(view.options).filter((name) => /^show(?!Sleeping|Broadphase)/.test(name));
        const silent = overlays.filter((name) => {
            Reflect.set(view.options, name, true);
            const same = picture() === plain;
            Reflect.set(view.options, name, false);
            return same;
        });

        view.options.wireframes = false;
        box.render.sprite.texture =
            "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><rect width='8' height='8' fill='lime'/></svg>";
        Render.lookAt(view, box.position, { x: 8, y: 8 });
        Composite.clear(engine.world, false);
        Composite.add(engine.world, box);
        picture();
        await view.textures[box.render.sprite.texture]?.decode();
        picture();
        const pixel = (at: number): number[] => [...view.context.getImageData(at, at, 1, 1).data];
        return { silent, count: overlays.length, sprite: pixel(200), outside: pixel(20) };
    });
    assert.deepEqual(changes, { silent: [], count: 15, sprite: [0, 255, 0, 255], outside: [0, 0, 0, 0] });
}

async function checkNavigation(page: Page): Promise<void> {
    const isPaused = async (): Promise<boolean> => (await page.locator("#pause").textContent()) === "Resume";
    const uses = [
        () => page.getByRole("button", { name: "Restart" }).click(),
        () => page.getByLabel("Contacts").click(),
        () => page.getByLabel("balls and boxes").click(),
        () =>
            page
                .getByLabel("Demo")
                .focus()
                .then(() => page.getByLabel("Demo").selectOption("Groups")),
        () => page.locator("#pause").click(),
    ];
    for (const use of uses) {
        await use();
        const before = await isPaused();
        await page.keyboard.press("Space");
        assert.equal(await isPaused(), !before, use.toString());
    }
    assert.ok(await page.getByLabel("Contacts").isChecked());

    const overridden = page.locator("td", { hasText: "group" }).locator("input:disabled");
    assert.deepEqual(await Promise.all([0, 1].map((i) => overridden.nth(i).isChecked())), [false, true]);
    await page.goBack();
    await page.getByText("The sieve holds").waitFor();
    assert.equal(await page.getByLabel("Demo").inputValue(), "Layers");

    await page.setViewportSize({ width: 667, height: 320 });
    const { x, y, width, height } = (await page.locator("canvas").boundingBox()) ?? assert.fail();
    assert.ok(x + width <= 667 && y + height <= 320 && height > 240, `${x} ${y} ${width} ${height}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 667));
    await screenshot(page, "playground-phone");
}

const CHECKS: [name: string, file: string, query: string, use: (page: Page) => Promise<void>][] = [
    [
        "a negative group passes through itself, and a finger drags until it is cancelled",
        "test/groups.html",
        "?passing",
        (page) => checkGroups(page, true),
    ],
    ["a positive group piles up, and the mouse drags", "test/groups.html", "", (page) => checkGroups(page, false)],
    ["every overlay draws something, and so do sprites", "test/groups.html", "", checkRenderer],
    ["the playground pauses, steps, drags and edits layers", "playground/index.html", "", checkControls],
    [
        "the playground answers Space and Back, marks groups, and fits a phone",
        "playground/index.html",
        "",
        checkNavigation,
    ],
    ["every demo of the playground keeps its bodies in view", "playground/index.html", "", checkDemos],
];

test("in Chromium", (context) =>
    withChromium(async (browser) => {
        for (const [name, ...check] of CHECKS) {
            await context.test(name, () => visit(browser, ...check));
        }
    }));
