import type { LooseObject } from "../core/loose";
import type { Vector } from "../geometry/vector";
import type { Body } from "./body";

export interface ICollisionFilter {
    /** What the body is: one or more of 32 bits. */
    category?: number;
    /** What it collides with. */
    mask?: number;
    /** Bodies with the same positive group always collide, and with the same negative group never. */
    group?: number;
}

export interface IBodyRenderOptionsSprite {
    texture: string;
    xScale: number;
    yScale: number;
    /** Where the body's position is in the image, from 0 to 1. */
    xOffset?: number;
    yOffset?: number;
}

export interface IBodyRenderOptions {
    visible?: boolean;
    opacity?: number;
    fillStyle?: string;
    strokeStyle?: string;
    lineWidth?: number;
    sprite?: IBodyRenderOptionsSprite;
}

/** A body's `render`, once Body.create has filled it in. Only a sprite that was given a texture has one. */
export interface BodyStyle extends Required<IBodyRenderOptions> {
    get sprite(): Required<IBodyRenderOptionsSprite>;
    set sprite(sprite: IBodyRenderOptionsSprite | undefined);
}

/** What a static body goes back to when it is freed. */
export type Substance = Pick<
    Body,
    "mass" | "inverseMass" | "inertia" | "inverseInertia" | "density" | "friction" | "restitution"
>;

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

type Nested = "render" | "carom" | "collisionFilter" | "vertices" | "type";

/** Fields of the program's own are copied to the body too. */
export interface IBodyDefinition extends Partial<Omit<Body, Nested>>, LooseObject {
    type?: string;
    vertices?: readonly Vector[];
    collisionFilter?: ICollisionFilter;
    carom?: Partial<IBodyExtras>;
    render?: Omit<IBodyRenderOptions, "sprite"> & { sprite?: Partial<IBodyRenderOptionsSprite> };
}

export type IChamferableBodyDefinition = IBodyDefinition;
