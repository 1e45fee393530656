import { Common, mergeField } from "../core/common";
import { finite } from "../core/errors";
import type { Emits } from "../core/events";
import type { Loose } from "../core/loose";
import type { Bounds } from "../geometry/bounds";
import type { Vector } from "../geometry/vector";
import { type Vertex, Vertices } from "../geometry/vertices";
import { bodyMotion } from "./body-motion";
import { bodyShape, inertiaScale, setOutline } from "./body-shape";
import type * as types from "./body-types";
import { Sleeping } from "./sleeping";

/** Lengths are pixels, angles are radians, and velocities are per 1/60 s. */
export interface Body extends Emits<{ sleepStart: object; sleepEnd: object }> {
    id: number;
    get type(): "body";
    set type(type: string);
    label: string;
    plugin: Loose;
    get render(): types.BodyStyle;
    set render(render: types.IBodyRenderOptions);
    carom: types.IBodyExtras;

    /** The body itself, followed by its parts if it has any. */
    parts: Body[];
    parent: Body;
    get vertices(): Vertex[];
    set vertices(vertices: Vector[]);
    bounds: Bounds;
    axes: Vector[];
    area: number;
    get circleRadius(): number;
    set circleRadius(radius: number | undefined);
    chamfer: types.IChamfer | null;

    /** The centre of mass. */
    position: Vector;
    positionPrev: Vector;
    angle: number;
    anglePrev: number;
    /** As in Matter, assigning these four changes nothing: use Body.setVelocity and Body.setAngularVelocity. */
    velocity: Vector;
    angularVelocity: number;
    speed: number;
    angularSpeed: number;
    /** The milliseconds between `positionPrev` and `position`. */
    deltaTime: number;
    /** In mass × px/ms². It acts at the start of the next update. */
    force: Vector;
    torque: number;

    density: number;
    mass: number;
    inverseMass: number;
    /** Four times the true moment, unless it is set. */
    inertia: number;
    inverseInertia: number;
    friction: number;
    frictionStatic: number;
    frictionAir: number;
    restitution: number;
    timeScale: number;
    get collisionFilter(): Required<types.ICollisionFilter>;
    set collisionFilter(filter: types.ICollisionFilter);
    isStatic: boolean;
    isSensor: boolean;
    isSleeping: boolean;
    /** 0, a negative number or Infinity keeps the body awake. */
    sleepThreshold: number;
    _original: types.Substance | null;

    /** These belong to Matter's own solver. They can be read and written, and change nothing. */
    slop: number;
    motion: number;
    sleepCounter: number;
    totalContacts: number;
    positionImpulse: Vector;
    constraintImpulse: Vector & { angle: number };
}

const PALETTE = ["#f19648", "#f5d259", "#f55a3c", "#063e7b", "#ececd1"];
const DEFAULT_OUTLINE = Vertices.fromPath("0 0 40 0 40 40 0 40");

/** Options that Body.create applies itself, in order, and those that Matter ignores. */
const NOT_COPIED = new Set(
    `position angle vertices parts parent mass inertia inverseMass inverseInertia area bounds axes isStatic isSleeping
    positionPrev anglePrev`.split(/\s+/),
);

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

/** A body with Matter's defaults and no outline yet. */
function blankBody(x: number, y: number): Body {
    const sprite = { xScale: 1, yScale: 1, xOffset: 0, yOffset: 0 };
    const blank: Record<Exclude<keyof Body, "__events">, unknown> = {
        id: Common.nextId(),
        type: "body",
        label: "Body",
        parts: [],
        parent: null,
        plugin: {},
        events: null,
        position: { x, y },
        positionPrev: { x, y },
        angle: 0,
        anglePrev: 0,
        velocity: { x: 0, y: 0 },
        angularVelocity: 0,
        speed: 0,
        angularSpeed: 0,
        deltaTime: Common._baseDelta,
        force: { x: 0, y: 0 },
        torque: 0,
        vertices: null,
        axes: null,
        bounds: { min: { x, y }, max: { x, y } },
        area: 0,
        circleRadius: 0,
        chamfer: null,
        density: 0.001,
        mass: 0,
        inverseMass: 0,
        inertia: 0,
        inverseInertia: 0,
        friction: 0.1,
        frictionStatic: 0.5,
        frictionAir: 0.01,
        restitution: 0,
        timeScale: 1,
        collisionFilter: { category: 1, mask: 0xffffffff, group: 0 },
        isStatic: false,
        isSensor: false,
        isSleeping: false,
        sleepThreshold: 60,
        carom: { bullet: false, oneWay: null },
        render: { visible: true, opacity: 1, strokeStyle: null, fillStyle: null, lineWidth: null, sprite },
        slop: 0.05,
        motion: 0,
        sleepCounter: 0,
        totalContacts: 0,
        positionImpulse: { x: 0, y: 0 },
        constraintImpulse: { x: 0, y: 0, angle: 0 },
        _original: null,
    };
    const body = blank as Body;
    body.parent = body;
    body.parts.push(body);
    return body;
}

/** A moving body takes one random number for its colour, and scenes built from Common.random depend on that. */
function dress({ render, isStatic, position, bounds: { min, max } }: Body): void {
    const fill = isStatic ? "#14151f" : Common.choose(PALETTE);
    render.lineWidth ||= isStatic && !render.fillStyle ? 1 : 0;
    render.fillStyle ||= fill;
    render.strokeStyle ||= isStatic ? "#555" : "#ccc";
    render.sprite.xOffset += (position.x - min.x) / (max.x - min.x);
    render.sprite.yOffset += (position.y - min.y) / (max.y - min.y);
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
        const body = blankBody(
            finite(options.position?.x ?? 0, "Body.create: position.x"),
            finite(options.position?.y ?? 0, "Body.create: position.y"),
        );
        for (const name in options) {
            const value: unknown = options[name];
            if (!NOT_COPIED.has(name) && (value !== undefined || !(name in body))) {
                mergeField(body, name, value);
            }
        }
        setOutline(body, options.vertices ?? DEFAULT_OUTLINE);
        if (options.angle) {
            Body.setAngle(body, options.angle);
        }
        body.isStatic = Boolean(options.isStatic);
        if (options.parts) {
            Body.setParts(body, options.parts);
        }
        body.area = options.area || body.area;
        // As in Matter, a mass that is given here leaves the inertia as the density made it.
        const inertia = options.inertia || body.inertia;
        if (options.mass) {
            Body.setMass(body, options.mass);
        }
        Body.setInertia(body, inertia);
        if (body.isStatic || options.parts) {
            Body.setStatic(body, body.isStatic);
        }
        // A static body keeps it too, and a planet attracts by it.
        if (body.isStatic && options.mass) {
            Body.setMass(body, options.mass);
        }
        body.isSleeping = Boolean(options.isSleeping);
        dress(body);
        Object.assign(body.positionPrev, options.positionPrev);
        body.anglePrev = options.anglePrev || body.anglePrev;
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
    /** Older versions of Matter took two more numbers. */
    update: bodyMotion.update as (body: Body, deltaTime?: number, ...ignored: number[]) => void,
};
