import type { Emits } from "../core/events";
import type { LooseObject } from "../core/loose";
import type { Bounds } from "../geometry/bounds";
import type { Vector } from "../geometry/vector";
import type { Vertex } from "../geometry/vertices";

export interface ICollisionFilter {
    /** What the body is: one or more of 32 bits. */
    category: number;
    /** What it collides with. */
    mask: number;
    /** Bodies with the same positive group always collide, and with the same negative group never. */
    group: number;
}

export interface IBodyRenderOptionsSprite {
    texture?: string;
    xScale: number;
    yScale: number;
    /** Where the body's position is in the image, from 0 to 1. */
    xOffset: number;
    yOffset: number;
}

export interface IBodyRenderOptions {
    visible: boolean;
    opacity: number;
    fillStyle: string;
    strokeStyle: string;
    lineWidth: number;
    sprite: IBodyRenderOptionsSprite;
}

export interface IChamfer {
    radius?: number | number[];
    quality?: number;
    qualityMin?: number;
    qualityMax?: number;
}

/** What carom adds to a body. It has a field of its own so that it cannot clash with a program's fields. */
export interface IBodyExtras {
    /** No body tunnels through static bodies. A bullet does not through moving ones either. */
    bullet: boolean;
    /** A direction in the body's frame. The body is solid only to what comes from that side. */
    oneWay: Vector | null;
}

/** Lengths are pixels, angles are radians, and velocities are per 1/60 s. */
export interface Body extends Emits<{ sleepStart: object; sleepEnd: object }> {
    id: number;
    type: "body";
    label: string;
    plugin: LooseObject;
    render: IBodyRenderOptions;
    carom: IBodyExtras;

    /** The body itself, followed by its parts if it has any. */
    parts: Body[];
    parent: Body;
    vertices: Vertex[];
    bounds: Bounds;
    axes: Vector[];
    area: number;
    circleRadius: number;
    chamfer: IChamfer | null;

    /** The centre of mass. */
    position: Vector;
    positionPrev: Vector;
    angle: number;
    anglePrev: number;
    /** Change it with Body.setVelocity. */
    readonly velocity: Vector;
    readonly angularVelocity: number;
    readonly speed: number;
    readonly angularSpeed: number;
    /** In mass × px/ms². It acts through the next update. */
    force: Vector;
    torque: number;

    density: number;
    mass: number;
    inverseMass: number;
    /** Four times the true moment, unless it is set. */
    inertia: number;
    inverseInertia: number;
    friction: number;
    frictionAir: number;
    restitution: number;
    timeScale: number;
    collisionFilter: ICollisionFilter;
    isStatic: boolean;
    isSensor: boolean;
    isSleeping: boolean;
    /** 0, a negative number or Infinity keeps the body awake. */
    sleepThreshold: number;

    /** These belong to Matter's own solver. They can be read and written, and change nothing. */
    frictionStatic: number;
    slop: number;
    motion: number;
    sleepCounter: number;
    deltaTime: number;
    totalContacts: number;
    positionImpulse: Vector;
    constraintImpulse: Vector & { angle: number };
}

type Nested = "render" | "carom" | "collisionFilter" | "vertices";

/** Fields of the program's own are copied to the body too. */
export interface IBodyDefinition extends Partial<Omit<Body, Nested>>, LooseObject {
    vertices?: readonly Vector[];
    collisionFilter?: Partial<ICollisionFilter>;
    carom?: Partial<IBodyExtras>;
    render?: Partial<Omit<IBodyRenderOptions, "sprite">> & { sprite?: Partial<IBodyRenderOptionsSprite> };
}

export type IChamferableBodyDefinition = IBodyDefinition;
