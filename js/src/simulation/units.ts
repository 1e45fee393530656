// From Matter's numbers to the engine's. Each factor was fitted to, or derived from, what Matter 0.20 does.
// Only + - * / and square roots appear, so the results are the same on every platform.

/** Matter's gravity of 1000 px/s² is then the Earth's. */
export const PIXELS_PER_METER = 100;

/** Matter's velocities are per frame. */
export const FRAMES_PER_SECOND = 60;

/** Matter's forces and gravity are per ms². */
export const FORCE_SCALE = 1e6;

export const DEFAULT_SUBSTEPS = 4;

/**
 * At its default friction of 0.1, Matter takes about 0.36 px per frame from a slide in each frame. A body that can turn
 * loses less, because Matter reckons that part of the impulse turns it. Lower values are in proportion, and
 * native/feel.cpp builds them up in a slow slide. Higher ones follow a power of 3/4.
 */
export function coulombFriction(friction: number, canTurn = true): number {
    const share = 10 * Math.min(Math.max(friction, 0), 1);
    return (canTurn ? 0.95 : 1.3) * Math.min(share, Math.sqrt(share * Math.sqrt(share)));
}

export interface Drag {
    /** The engine's damping, in 1/s. */
    rate: number;
    /** Matter adds a frame's acceleration after its drag, so none of it is lost. This makes up for that loss. */
    gain: number;
}

/**
 * A body coasts as far as in Matter, and has the same terminal speed. The engine divides a velocity by 1 + rate × h in
 * each substep of h seconds, and then adds the acceleration.
 */
export function drag(frictionAir: number): Drag {
    const loss = Math.min(Math.max(frictionAir, 0), 0.9999);
    const perFrame = loss / (1 - loss);
    return { rate: perFrame * FRAMES_PER_SECOND, gain: (1 + perFrame) / (1 + perFrame / DEFAULT_SUBSTEPS) };
}

/**
 * Matter moves a body through a whole step at the velocity that it has at the end, so a falling body is ahead of
 * one that moves in substeps. To stay level with it, the engine's velocity leads by this part of a step's gain.
 */
export function leadShare(substeps: number): number {
    return (1 - 1 / substeps) / 2;
}

/** The part of a change in velocity that a fall can account for. */
export function withinFall(change: number, fall: number): number {
    return fall < 0 ? Math.max(Math.min(change, 0), fall) : Math.min(Math.max(change, 0), fall);
}

export interface Spring {
    /** Both are per unit of mass. */
    stiffness: number;
    damping: number;
}

/**
 * The spring that sags as far as a constraint does, or null if it does not sag at all.
 * Twice a frame, Matter repeats 40% of its last correction and then removes the fraction `stiffness` of the error,
 * `iterations` times. Solving that for rest under gravity gives the sag, in units of one frame's fall.
 */
export function spring(stiffness: number, damping: number, iterations: number): Spring | null {
    let kept = 1;
    for (let i = 0; i < iterations; i++) {
        kept *= 1 - Math.min(Math.max(stiffness, 1e-12), 1);
    }
    const slack = kept / (1 - kept);
    const sag = (slack * (0.84 * slack - 0.4)) / (1 + 2.8 * slack);
    if (!(sag > 0.02)) {
        return null;
    }
    const share = Math.min(Math.max(damping, 0), 0.9);
    const perFrame = (1 + 1.55 * share) / sag;
    // Matter's springs lose energy even with no damping, and faster than the engine's do.
    const decay = 0.42 * perFrame + 2 * iterations * share * (1 + share);
    return { stiffness: perFrame * FRAMES_PER_SECOND * FRAMES_PER_SECOND, damping: decay * FRAMES_PER_SECOND };
}
