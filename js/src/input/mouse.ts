import { Vector } from "../geometry/vector";

type Pointing = MouseEvent | TouchEvent;

/** The mouse, or the latest touch, over an element. */
export interface Mouse {
    element: HTMLElement;
    /** In the element's own pixels. */
    absolute: Vector;
    /** In the world: `absolute` times `scale`, plus `offset`. */
    position: Vector;
    mousedownPosition: Vector;
    mouseupPosition: Vector;
    offset: Vector;
    scale: Vector;
    /** -1 when none is down. A touch is button 0. */
    button: number;
    /** 1 is up, -1 is down. */
    wheelDelta: number;
    pixelRatio: number;
    /** The latest of each since the last update. */
    sourceEvents: Record<"mousemove" | "mousedown" | "mouseup" | "mousewheel", Event | null>;
    /** The listeners, which a program can remove from the element. */
    mousemove: (event: Pointing) => void;
    mousedown: (event: Pointing) => void;
    mouseup: (event: Pointing) => void;
    mousewheel: (event: WheelEvent) => void;
}

function project({ position, absolute, scale, offset }: Mouse): void {
    position.x = absolute.x * scale.x + offset.x;
    position.y = absolute.y * scale.y + offset.y;
}

/** A canvas may be shown at another size than it is drawn at. */
function locate(mouse: Mouse, event: Pointing): void {
    const element: HTMLElement & { width?: number; height?: number } = mouse.element;
    const { clientX, clientY } = "changedTouches" in event ? event.changedTouches[0] : event;
    const { left, top } = element.getBoundingClientRect();
    const zoom = (drawn: number | undefined, shown: number): number =>
        (drawn && shown ? drawn / shown : 1) / mouse.pixelRatio;
    mouse.absolute.x = (clientX - left) * zoom(element.width, element.clientWidth);
    mouse.absolute.y = (clientY - top) * zoom(element.height, element.clientHeight);
    project(mouse);
}

function handle(mouse: Mouse, name: "mousemove" | "mousedown" | "mouseup", event: Pointing): void {
    locate(mouse, event);
    if ("changedTouches" in event) {
        if (event.cancelable) {
            event.preventDefault();
        }
        mouse.button = 0;
    } else if (name === "mousedown") {
        mouse.button = event.button;
    }
    if (name === "mouseup") {
        mouse.button = -1;
    }
    if (name !== "mousemove") {
        Object.assign(mouse[`${name}Position`], mouse.position);
    }
    mouse.sourceEvents[name] = event;
}

export const Mouse = {
    /** With no element, it listens on the whole page. */
    create(element?: HTMLElement | null): Mouse {
        const target = element ?? document.body;
        const mouse: Mouse = {
            element: target,
            absolute: Vector.create(),
            position: Vector.create(),
            mousedownPosition: Vector.create(),
            mouseupPosition: Vector.create(),
            offset: Vector.create(),
            scale: { x: 1, y: 1 },
            button: -1,
            wheelDelta: 0,
            pixelRatio: Number(target.getAttribute("data-pixel-ratio")) || 1,
            sourceEvents: { mousemove: null, mousedown: null, mouseup: null, mousewheel: null },
            mousemove(event) {
                handle(mouse, "mousemove", event);
            },
            mousedown(event) {
                handle(mouse, "mousedown", event);
            },
            mouseup(event) {
                handle(mouse, "mouseup", event);
            },
            mousewheel(event) {
                event.preventDefault();
                mouse.wheelDelta = 0 - Math.sign(event.deltaY);
                mouse.sourceEvents.mousewheel = event;
            },
        };
        Mouse.setElement(mouse, target);
        return mouse;
    },

    setElement(mouse: Mouse, element: HTMLElement): void {
        mouse.element = element;
        for (const [name, touch] of [
            ["mousemove", "touchmove"],
            ["mousedown", "touchstart"],
            ["mouseup", "touchend"],
        ] as const) {
            element.addEventListener(name, mouse[name], { passive: true });
            element.addEventListener(touch, mouse[name], { passive: false });
        }
        element.addEventListener("touchcancel", mouse.mouseup, { passive: false });
        element.addEventListener("wheel", mouse.mousewheel, { passive: false });
    },

    clearSourceEvents(mouse: Mouse): void {
        const events = mouse.sourceEvents;
        events.mousemove = events.mousedown = events.mouseup = events.mousewheel = null;
        mouse.wheelDelta = 0;
    },

    setOffset(mouse: Mouse, offset: Vector): void {
        Object.assign(mouse.offset, Vector.clone(offset));
        project(mouse);
    },

    setScale(mouse: Mouse, scale: Vector): void {
        Object.assign(mouse.scale, Vector.clone(scale));
        project(mouse);
    },
};
