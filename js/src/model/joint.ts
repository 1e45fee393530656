import { Common, merge } from "../core/common";
import type { LooseObject } from "../core/loose";
import type { Vector } from "../geometry/vector";
import type { Body } from "./body";
import type { ConstraintStyle, IConstraintRenderDefinition } from "./constraint";
import { JOINT_KINDS, JOINT_LIMITS, type JointKind } from "./joint-kinds";
import { settle } from "./placement";

type ParametersOf<Kind extends JointKind> = {
    -readonly [Name in keyof (typeof JOINT_KINDS)[Kind]]?: (typeof JOINT_KINDS)[Kind][Name] extends "point"
        ? Vector
        : number | null;
};

interface JointBasics<Kind> {
    kind: Kind;
    /** None is the fixed world. */
    bodyA?: Body | null;
    bodyB: Body;
    /** False makes the two bodies ignore each other. */
    collide?: boolean;
    /** Beyond these the joint slips. */
    maxForce?: number;
    maxTorque?: number;
    /** Beyond these the joint is removed, and the engine triggers `jointBreak`. */
    breakForce?: number;
    breakTorque?: number;
}

interface JointFields {
    id: number;
    type: "joint";
    label: string;
    plugin: LooseObject;
    render: ConstraintStyle;
    /** What the joint did to `bodyB` in the last update. */
    readonly force: Vector;
    readonly torque: number;
}

interface JointExtras {
    label?: string;
    plugin?: LooseObject;
    render?: IConstraintRenderDefinition;
}

/** For several kinds it is a union, in which each kind has its own fields. */
export type IJointDefinition<Kind extends JointKind = JointKind> = Kind extends JointKind
    ? JointBasics<Kind> & ParametersOf<Kind> & JointExtras
    : never;

/** One of carom's joints, in Matter's units. It is a plain object, and any field may be changed between updates. */
export type Joint<Kind extends JointKind = JointKind> = Kind extends JointKind
    ? JointBasics<Kind> & ParametersOf<Kind> & JointFields
    : never;

const SHARED_OPTIONS = ["kind", "bodyA", "bodyB", "label", "plugin", "render", ...Object.keys(JOINT_LIMITS)];

export const Joint = {
    /** What is left out is measured from the bodies in the joint's first update, and can be read from then on. */
    create<Kind extends JointKind>(options: { kind: Kind } & IJointDefinition<Kind>): Joint<Kind> {
        if (!Object.hasOwn(JOINT_KINDS, options.kind)) {
            throw new RangeError(
                `carom: Joint.create: "${options.kind}" is not one of ${Object.keys(JOINT_KINDS).join(", ")}`,
            );
        }
        const own = Object.keys(JOINT_KINDS[options.kind]);
        const unknown = Object.keys(options).find((name) => !own.includes(name) && !SHARED_OPTIONS.includes(name));
        if (unknown) {
            throw new RangeError(
                `carom: Joint.create: a ${options.kind} joint has no "${unknown}"; it has ${own.join(", ")}`,
            );
        }
        const bodyB = settle(options.bodyB);
        const type = options.kind === "spring" ? "spring" : "line";
        const render = merge(
            { visible: true, lineWidth: 2, strokeStyle: "#ffffff", type, anchors: true },
            options.render,
        );
        const defaults = { id: Common.nextId(), type: "joint", label: "Joint", plugin: {}, collide: true };
        return { ...defaults, ...options, bodyB, render, force: { x: 0, y: 0 }, torque: 0 } as unknown as Joint<Kind>;
    },
};
