// The display's frames, or a timer where there is no display, as in Node.
import { Common } from "./common";

type Display = Partial<Pick<Window, "requestAnimationFrame" | "cancelAnimationFrame">>;

function display(): Display {
    return (globalThis as { window?: Display }).window ?? globalThis;
}

export function requestFrame(callback: (time: number) => void): number {
    const tick = (): void => {
        callback(Common.now());
    };
    return display().requestAnimationFrame?.(callback) ?? Number(setTimeout(tick, 1000 / 60));
}

export function cancelFrame(request: number | null): void {
    const host = display();
    if (request !== null && host.cancelAnimationFrame) {
        host.cancelAnimationFrame(request);
    } else if (request !== null) {
        clearTimeout(request);
    }
}
