import { Common, merge } from "../core/common";
import type { Loose } from "../core/loose";
import { sizeOf } from "../geometry/bounds";
import { Vertices } from "../geometry/vertices";
import { bodyMotion } from "./body-motion";
import { createBodyObject } from "./body-object";
import { bodyShape, inertiaScale } from "./body-shape";
import type { BodyState } from "./body-state";
import type * as types from "./body-types";
import { Sleeping } from "./sleeping";

export type Body = types.Body;

const PALETTE = ["#f19648", "#f5d259", "#f55a3c", "#063e7b", "#ececd1"];
const DEFAULT_OUTLINE = Vertices.fromPath("0 0 40 0 40 40 0 40");

/** Options that Body.create applies itself, in order, and those that Matter ignores. */
const NOT_COPIED = new Set([
    "position",
    "angle",
    "vertices",
    "parts",
    "parent",
    "collisionFilter",
    "carom",
    "mass",
    "inertia",
    "inverseMass",
    "inverseInertia",
    "area",
    "isStatic",
    "isSleeping",
    "positionPrev",
    "anglePrev",
]);

/** Body.set gives these fields to the function of the same name. */
const SETTERS = {
    isStatic: "setStatic",
    mass: "setMass",
    density: "setDensity",
    inertia: "setInertia",
    vertices: "setVertices",
    position: "setPosition",
    angle: "setAngle",
    velocity: "setVelocity",
    angularVelocity: "setAngularVelocity",
    speed: "setSpeed",
    angularSpeed: "setAngularSpeed",
    parts: "setParts",
    centre: "setCentre",
} as const;

function copyOptions(state: BodyState, options: types.IBodyDefinition): void {
    for (const name in options) {
        const value: unknown = options[name];
        if (!NOT_COPIED.has(name) && (value !== undefined || !(name in state.body))) {
            merge(state.body, { [name]: value });
        }
    }
    merge(state.filter, options.collisionFilter);
    merge(state.extras, options.carom);
    state.absorbOptions();
}

/** A moving body takes one random number for its colour, and scenes built from Common.random depend on that. */
function dress(state: BodyState): void {
    const { render } = state.body;
    const fill = state.isStatic ? "#14151f" : Common.choose(PALETTE);
    render.lineWidth ||= state.isStatic && !render.fillStyle ? 1 : 0;
    render.fillStyle ||= fill;
    render.strokeStyle ||= state.isStatic ? "#555" : "#ccc";
    const { bounds } = state.outline.place();
    const size = sizeOf(bounds);
    render.sprite.xOffset += (state.x - bounds.min.x) / size.x;
    render.sprite.yOffset += (state.y - bounds.min.y) / size.y;
}

export const Body = {
    _baseDelta: Common._baseDelta,
    _nextCollidingGroupId: 1,
    _nextNonCollidingGroupId: -1,
    _nextCategory: 1,

    get _inertiaScale(): number {
        return inertiaScale.value;
    },

    set _inertiaScale(scale: number) {
        inertiaScale.value = scale;
    },

    create(definition?: types.IBodyDefinition | null): Body {
        const options = definition ?? {};
        const state = createBodyObject();
        const { body } = state;
        copyOptions(state, options);
        Body.setVertices(body, options.vertices ?? DEFAULT_OUTLINE);
        Body.setPosition(body, { x: 0, y: 0, ...options.position });
        Body.setAngle(body, options.angle || 0);
        if (options.parts) {
            Body.setParts(body, options.parts);
        }
        body.area = options.area || body.area;
        if (options.mass) {
            Body.setMass(body, options.mass);
        }
        body.inertia = options.inertia || body.inertia;
        if (options.isStatic || options.parts) {
            Body.setStatic(body, Boolean(options.isStatic));
        }
        body.isSleeping = Boolean(options.isSleeping);
        dress(state);
        if (options.positionPrev) {
            body.positionPrev = options.positionPrev;
        }
        return body;
    },

    /** 1, 2, 3 and so on, or with `isNonColliding` -1, -2, -3. */
    nextGroup: (isNonColliding?: boolean): number =>
        isNonColliding ? Body._nextNonCollidingGroupId-- : Body._nextCollidingGroupId++,

    /** 2, 4, 8 and so on. There are 31. */
    nextCategory(): number {
        if (Body._nextCategory << 1 === 0) {
            throw new RangeError("carom: Body.nextCategory: all 32 collision categories are taken");
        }
        return (Body._nextCategory <<= 1);
    },

    /** Sets one field or several, through their setters where they have one. */
    set(body: Body, settings: string | types.IBodyDefinition, value?: Loose): void {
        const fields: Record<string, unknown> =
            typeof settings === "string" ? { [settings]: value as unknown } : settings;
        for (const [name, setting] of Object.entries(fields)) {
            if (name === "isSleeping") {
                Sleeping.set(body, Boolean(setting));
            } else if (Object.hasOwn(SETTERS, name)) {
                Body[SETTERS[name as keyof typeof SETTERS]](body, setting as never);
            } else {
                Reflect.set(body, name, setting);
            }
        }
    },

    ...bodyMotion,
    ...bodyShape,
};
