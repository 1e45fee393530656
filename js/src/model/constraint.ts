import { Common, merge } from "../core/common";
import { unsupported } from "../core/errors";
import type { LooseObject } from "../core/loose";
import { Vector } from "../geometry/vector";
import type { Body } from "./body";

export interface IConstraintRenderDefinition {
    visible?: boolean;
    lineWidth?: number;
    strokeStyle?: string;
    type?: "line" | "pin" | "spring";
    anchors?: boolean;
}

export type ConstraintStyle = Required<IConstraintRenderDefinition>;

/** A plain object. Any field may be changed between updates. */
export interface Constraint {
    id: number;
    get type(): "constraint";
    set type(type: string);
    label: string;
    plugin: LooseObject;
    get render(): ConstraintStyle;
    set render(render: IConstraintRenderDefinition);
    /** As in Matter, one that was never given is undefined. */
    get bodyA(): Body | null;
    set bodyA(body: Body | null | undefined);
    get bodyB(): Body | null;
    set bodyB(body: Body | null | undefined);
    /** From the body's position along the world's axes, and it turns with the body. With no body, a world point. */
    pointA: Vector;
    pointB: Vector;
    /** The body's angle when the point was last turned. */
    angleA?: number;
    angleB?: number;
    length: number;
    /** The share of its error that each iteration removes. From 0.43 up it is a rod or a pin. */
    stiffness: number;
    damping: number;
    /** At 1, a soft constraint pulls without turning its bodies, and one to a world point is always soft. */
    angularStiffness: number;
}

export interface IConstraintDefinition extends Partial<Omit<Constraint, "render" | "type">>, LooseObject {
    type?: string;
    render?: IConstraintRenderDefinition;
}

function worldPoint(body: Body | null | undefined, point: Vector | null | undefined): Vector {
    return Vector.add(body?.position ?? Vector.create(), point ?? Vector.create());
}

function defaultStyle({ length, stiffness }: Constraint): ConstraintStyle {
    const type = length === 0 && stiffness > 0.1 ? "pin" : stiffness < 0.9 ? "spring" : "line";
    return { visible: true, lineWidth: 2, strokeStyle: "#ffffff", type, anchors: type !== "pin" };
}

/** Of soft constraints: the part of a pass's move that the next repeats, and a factor on their torque. */
const SOFT_CONSTRAINT_TUNING = { _warming: 0.4, _torqueDampen: 1 };

export const Constraint = {
    ...SOFT_CONSTRAINT_TUNING,

    /** The options object itself becomes the constraint. */
    create(options: IConstraintDefinition): Constraint {
        if (options.bodyA) {
            options.pointA ??= Vector.create();
            options.angleA = options.bodyA.angle;
        }
        if (options.bodyB) {
            options.pointB ??= Vector.create();
            options.angleB = options.bodyB.angle;
        }
        const constraint = options as Constraint;
        options.length ??= Constraint.currentLength(constraint);
        options.id ||= Common.nextId();
        options.label ||= "Constraint";
        options.stiffness ||= options.length > 0 ? 1 : 0.7;
        options.damping ||= 0;
        options.angularStiffness ||= 0;
        options.plugin ??= {};
        constraint.type = "constraint";
        constraint.render = merge(defaultStyle(constraint), options.render);
        return constraint;
    },

    pointAWorld: (constraint: Constraint): Vector => worldPoint(constraint.bodyA, constraint.pointA),
    pointBWorld: (constraint: Constraint): Vector => worldPoint(constraint.bodyB, constraint.pointB),

    currentLength: (constraint: Constraint): number =>
        Vector.magnitude(Vector.sub(Constraint.pointAWorld(constraint), Constraint.pointBWorld(constraint))),

    ...unsupported("Constraint", "preSolveAll", "solveAll", "solve", "postSolveAll"),
};
