import { Common, merge } from "../core/common";
import { unsupported } from "../core/errors";
import type { LooseObject } from "../core/loose";
import { Vector } from "../geometry/vector";
import { stateOf } from "./body-object";
import type { Body } from "./body-types";

export interface IConstraintRenderDefinition {
    visible: boolean;
    lineWidth: number;
    strokeStyle: string;
    type: "line" | "pin" | "spring";
    anchors: boolean;
}

/** A plain object. Any field may be changed between updates. */
export interface Constraint {
    id: number;
    type: "constraint";
    label: string;
    plugin: LooseObject;
    render: IConstraintRenderDefinition;
    bodyA?: Body | null;
    bodyB?: Body | null;
    /** From the body's position along the world's axes, and it turns with the body. With no body, a world point. */
    pointA: Vector;
    pointB: Vector;
    /** The body's angle when the point was last turned. */
    angleA?: number;
    angleB?: number;
    length: number;
    /** From about 0.4 up it is a rod or a pin, and below that a spring. */
    stiffness: number;
    damping: number;
    /** At 1, a constraint to a world point pulls without turning the body. */
    angularStiffness: number;
}

export interface IConstraintDefinition extends Partial<Omit<Constraint, "render">>, LooseObject {
    render?: Partial<IConstraintRenderDefinition>;
}

function worldPoint(body: Body | null | undefined, point: Vector | null | undefined): Vector {
    return Vector.add(body ? stateOf(body) : Vector.create(), point ?? Vector.create());
}

function defaultStyle({ length, stiffness }: Constraint): IConstraintRenderDefinition {
    const type = length === 0 && stiffness > 0.1 ? "pin" : stiffness < 0.9 ? "spring" : "line";
    return { visible: true, lineWidth: 2, strokeStyle: "#ffffff", type, anchors: type !== "pin" };
}

export const Constraint = {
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
