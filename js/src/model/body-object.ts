// The object that a program holds. Its physical fields are own, enumerable accessors onto a BodyState.
import { Common } from "../core/common";
import { finite, notNaN } from "../core/errors";
import type { Bounds } from "../geometry/bounds";
import { Vector } from "../geometry/vector";
import { BodyState } from "./body-state";
import type { Body } from "./body-types";
import { Change, Shown } from "./flags";

const STATE = Symbol("carom");

interface Holder {
    [STATE]: BodyState;
}

export function stateOf(body: Body): BodyState {
    const state = (body as Partial<Holder> | null | undefined)?.[STATE];
    if (!state) {
        throw new TypeError("carom: expected a body made by Body.create or Bodies, not a copy of one or anything else");
    }
    return state;
}

/** The state, with any direct writes taken in, ready to be changed. */
export function settled(body: Body): BodyState {
    const state = stateOf(body);
    state.root.absorb();
    return state;
}

/** The bounds as they are now, without the promise to keep them so that reading `body.bounds` makes. */
export function boundsOf(body: Body): Bounds {
    const { shown, outline } = stateOf(body);
    return shown & (Shown.Vertices | Shown.Bounds) ? outline.bounds : outline.place().bounds;
}

function field<T>(get: (this: Holder) => T, set?: (state: BodyState, value: T) => void): PropertyDescriptor {
    return {
        enumerable: true,
        configurable: true,
        get,
        set(this: Holder, value: T) {
            set?.(this[STATE], value);
        },
    };
}

function shown(holder: Holder, flag: Shown): BodyState {
    const state = holder[STATE];
    if ((state.shown & flag) === 0) {
        state.show(flag);
    }
    return state;
}

type Scalar = "torque" | "mass" | "inertia" | "friction" | "frictionAir" | "restitution" | "timeScale";

function assign(state: BodyState, name: Scalar, value: number, change: number): void {
    if (state[name] !== value) {
        state[name] = notNaN(value, `body.${name}`);
        state.mark(change);
    }
}

function scalar(name: Scalar, change: number): PropertyDescriptor {
    return field(
        function () {
            return this[STATE][name];
        },
        (state, value) => {
            assign(state, name, value, change);
        },
    );
}

function inverse(name: "mass" | "inertia"): PropertyDescriptor {
    return field(
        function () {
            return 1 / this[STATE][name];
        },
        (state, value) => {
            assign(state, name, 1 / value, Change.Definition | Change.Material);
        },
    );
}

function toggle(name: "isStatic" | "isSensor" | "isSleeping", change: number): PropertyDescriptor {
    return field<unknown>(
        function () {
            return this[STATE][name];
        },
        (state, value) => {
            if (state[name] !== Boolean(value)) {
                state[name] = Boolean(value);
                state.mark(change);
                if (value && name !== "isSensor") {
                    settled(state.body).setVelocity(0, 0, 0);
                }
            }
        },
    );
}

/** Assigning a vector copies it, so the one that the program may hold stays live. */
function write(name: "position" | "positionPrev" | "force") {
    return (state: BodyState, value: Vector): void => {
        const copy = { x: finite(value.x, `body.${name}.x`), y: finite(value.y, `body.${name}.y`) };
        Object.assign(state.body[name], copy);
        state.absorb();
    };
}

// Those without a setter ignore what is assigned: Matter overwrites it in the next update before it has any effect.
const ACCESSORS: PropertyDescriptorMap = {
    position: field(function () {
        return shown(this, Shown.Position).position;
    }, write("position")),
    positionPrev: field(function () {
        return shown(this, Shown.Previous).positionPrev;
    }, write("positionPrev")),
    force: field(function () {
        return shown(this, Shown.Force).force;
    }, write("force")),
    velocity: field(function () {
        return shown(this, Shown.Velocity).velocity;
    }),
    speed: field(function () {
        return Vector.magnitude({ x: this[STATE].velocityX, y: this[STATE].velocityY });
    }),
    angularVelocity: field(function () {
        return this[STATE].spin;
    }),
    angularSpeed: field(function () {
        return Math.abs(this[STATE].spin);
    }),
    angle: field(
        function () {
            return this[STATE].angle;
        },
        (state, angle) => {
            settled(state.body).moveTo(state.x, state.y, finite(angle, "body.angle"));
        },
    ),
    anglePrev: field(
        function () {
            return this[STATE].angle - this[STATE].spin;
        },
        (state, angle) => {
            settled(state.body).setVelocity(
                state.velocityX,
                state.velocityY,
                state.angle - finite(angle, "body.anglePrev"),
            );
        },
    ),
    vertices: field(
        function () {
            return shown(this, Shown.Vertices).outline.vertices;
        },
        (state, vertices) => {
            state.outline.adopt(vertices, state);
            state.outline.vertices = vertices;
            state.outline.place();
            state.show(Shown.Vertices);
        },
    ),
    bounds: field(function () {
        return shown(this, Shown.Bounds).outline.bounds;
    }),
    axes: field(function () {
        return shown(this, Shown.Axes).outline.axes;
    }),
    collisionFilter: field(
        function () {
            return shown(this, Shown.Filter).filter;
        },
        (state, filter) => {
            state.filter = filter;
            state.show(Shown.Filter);
        },
    ),
    carom: field(
        function () {
            return shown(this, Shown.Extras).extras;
        },
        (state, extras) => {
            state.extras = extras;
            state.show(Shown.Extras);
        },
    ),
    torque: scalar("torque", Change.Force),
    mass: scalar("mass", Change.Definition),
    inertia: scalar("inertia", Change.Definition | Change.Material),
    inverseMass: inverse("mass"),
    inverseInertia: inverse("inertia"),
    friction: scalar("friction", Change.Material),
    restitution: scalar("restitution", Change.Material),
    frictionAir: scalar("frictionAir", Change.Definition),
    timeScale: scalar("timeScale", Change.Definition | Change.Velocity),
    isStatic: toggle("isStatic", Change.Definition | Change.Material | Change.Velocity),
    isSensor: toggle("isSensor", Change.Material),
    isSleeping: toggle("isSleeping", Change.Sleep),
};

/** A body with Matter's defaults and no outline yet. */
export function createBodyObject(): BodyState {
    const sprite = { xScale: 1, yScale: 1, xOffset: 0, yOffset: 0 };
    const plain = {
        id: Common.nextId(),
        type: "body",
        label: "Body",
        parts: [],
        parent: null,
        plugin: {},
        events: null,
        render: { visible: true, opacity: 1, strokeStyle: null, fillStyle: null, lineWidth: null, sprite },
        area: 0,
        density: 0.001,
        circleRadius: 0,
        chamfer: null,
        sleepThreshold: 60,
        frictionStatic: 0.5,
        slop: 0.05,
        motion: 0,
        sleepCounter: 0,
        deltaTime: Common._baseDelta,
        totalContacts: 0,
        positionImpulse: { x: 0, y: 0 },
        constraintImpulse: { x: 0, y: 0, angle: 0 },
        [STATE]: null,
    };
    const body = Object.defineProperties(plain, ACCESSORS) as unknown as Body & Holder;
    body[STATE] = new BodyState(body);
    body.parent = body;
    body.parts.push(body);
    return body[STATE];
}
