import { DEMOS } from "./demos";
import { showLayerGrid } from "./layer-grid";
import { HEIGHT, Matter, Stage, WIDTH } from "./stage";

const { Common, Composite, Engine, Events, Mouse, MouseConstraint, Render, Runner } = Matter;

function element<T extends HTMLElement>(id: string, kind: new () => T): T {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) {
        throw new Error(`The page has no ${kind.name} "${id}"`);
    }
    return found;
}

const menu = element("demo", HTMLSelectElement);
const pause = element("pause", HTMLButtonElement);
const contacts = element("contacts", HTMLInputElement);
const canvas = element("view", HTMLCanvasElement);

const runner = Runner.create();
const render = Render.create({
    canvas,
    options: { width: WIDTH, height: HEIGHT, pixelRatio: "auto", wireframes: false },
});
const mouse = Mouse.create(canvas);
canvas.style.width = canvas.style.height = "";
canvas.removeEventListener("wheel", mouse.mousewheel);
window.addEventListener("mouseup", mouse.mouseup);

function start(): void {
    const demo = DEMOS[menu.value];
    const stage = new Stage();
    Common._seed = 1;
    demo.build(stage);
    const dragger = MouseConstraint.create(stage.engine, {
        mouse,
        collisionFilter: { category: -1 },
        constraint: { stiffness: 0.05 },
    });
    Composite.add(stage.engine.world, dragger);

    element("about", HTMLElement).textContent = demo.about;
    showLayerGrid(element("layers", HTMLTableElement), stage);
    render.engine = stage.engine;
    Runner.stop(runner);
    Runner.run(runner, stage.engine);
}

function setPaused(paused: boolean): void {
    runner.enabled = !paused;
    pause.textContent = paused ? "Resume" : "Pause";
    pause.setAttribute("aria-pressed", String(paused));
}

function step(): void {
    setPaused(true);
    Engine.update(render.engine);
}

function showStatus(): void {
    const { timing, world } = render.engine;
    const steps = Math.round(timing.timestamp / runner.delta);
    element("status", HTMLOutputElement).value =
        `step ${steps} · ${Composite.allBodies(world).length} bodies · ${timing.lastElapsed.toFixed(1)} ms`;
}

function followAddress(): void {
    const names = Object.keys(DEMOS);
    menu.value = names.find((name) => `#${encodeURIComponent(name)}` === location.hash) ?? names[0];
    start();
}

menu.append(...Object.keys(DEMOS).map((name) => new Option(name)));
menu.addEventListener("change", () => {
    history.pushState(null, "", `#${encodeURIComponent(menu.value)}`);
    start();
});
window.addEventListener("hashchange", followAddress);
pause.addEventListener("click", () => {
    setPaused(runner.enabled);
});
element("step", HTMLButtonElement).addEventListener("click", step);
element("restart", HTMLButtonElement).addEventListener("click", start);
contacts.addEventListener("change", () => (render.options.showCollisions = contacts.checked));
// Space still works the control that someone has tabbed to.
let tabbed = false;
document.addEventListener("pointerdown", () => (tabbed = false));
document.addEventListener("keydown", (event) => {
    tabbed ||= event.key === "Tab";
    if (event.key === ".") {
        step();
    } else if (event.key === " " && (!tabbed || event.target === document.body)) {
        event.preventDefault();
        // The control that was last clicked would act on the key too.
        (document.activeElement as HTMLElement | null)?.blur();
        setPaused(runner.enabled);
    }
});
Events.on(render, "afterRender", showStatus);

followAddress();
Render.run(render);

// For trying things out from the browser's console.
Object.assign(window, { render });
