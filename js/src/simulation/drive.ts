// Static bodies that a program moves. Matter puts them in place and pushes out whatever they then overlap. Here a
// steady mover travels through the step instead, so that nothing is squeezed into it. Friction still sees only the
// body's `velocity`, as in Matter: scenery that scrolls drags nothing along, and a belt that stands still does.
import { Vector } from "../geometry/vector";
import type { Session } from "../wasm/session";
import type { BodyLink } from "./body-link";
import { FRAMES_PER_SECOND } from "./units";

/** A longer move in one step, in pixels, is a jump to another place. */
const LONGEST_STRIDE = 25;

/** Moves that are at most this many steps apart are one motion. */
const LONGEST_PAUSE = 4;

const STEPS_BEFORE_REST = 30;

function isMotion(link: BodyLink, shift: Vector, turn: number): boolean {
    const { state } = link;
    const radius =
        turn === 0 ? 0 : state.outline.points.reduce((most, point) => Math.max(most, Vector.magnitude(point)), 0);
    const stride = Vector.magnitude(shift) + Math.abs(turn) * radius;
    const stated = state.body.speed + Math.abs(state.spin) * radius;
    return stride <= LONGEST_STRIDE + 2 * stated && (stated > 0 || link.stillSteps <= LONGEST_PAUSE);
}

function travel(session: Session, link: BodyLink): void {
    const { x, y, angle, body } = link.state;
    if (!link.driven) {
        link.driven = true;
        link.define();
    }
    session.check(session.wasm.drive(session.address, link.handle, x, y, angle), body);
    link.x = x;
    link.y = y;
    link.angle = angle;
}

/** Prepares a held body for a step of `dt` seconds. Returns whether it needs this again before the next. */
export function driveHeldBody(session: Session, link: BodyLink, dt: number): boolean {
    const { state } = link;
    const shift = Vector.sub(state, link);
    const turn = state.angle - link.angle;
    const moved = shift.x !== 0 || shift.y !== 0 || turn !== 0;
    if (!moved && state.coasting) {
        state.coasting = false;
        state.velocityX = state.velocityY = state.spin = 0;
        state.publish();
    }

    let surface = state.coasting
        ? Vector.create()
        : { x: state.velocityX * FRAMES_PER_SECOND, y: state.velocityY * FRAMES_PER_SECOND };
    if (moved && isMotion(link, shift, turn)) {
        travel(session, link);
        surface = state.coasting ? surface : Vector.sub(surface, Vector.div(shift, dt));
    } else if (moved) {
        link.teleport(state.angle);
    } else if (state.spin !== 0) {
        // A roller: it turns for friction's sake, and ends each step where it began.
        link.teleport(state.angle - state.spin * FRAMES_PER_SECOND * dt);
        travel(session, link);
    }
    link.setSurface(Vector.rotate(surface, -state.angle));

    link.stillSteps = moved || state.spin !== 0 ? 0 : link.stillSteps + 1;
    if (link.stillSteps < STEPS_BEFORE_REST) {
        return true;
    }
    if (link.driven) {
        link.driven = false;
        link.define();
    }
    return false;
}
