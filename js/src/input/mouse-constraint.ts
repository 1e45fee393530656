import { merge } from "../core/common";
import { type Emits, Events } from "../core/events";
import type { LooseObject } from "../core/loose";
import { Detector } from "../engine/collision";
import type { Engine } from "../engine/engine";
import { Query } from "../engine/query";
import { Vector } from "../geometry/vector";
import type { Body } from "../model/body";
import type { ICollisionFilter } from "../model/body-types";
import { Composite } from "../model/composite";
import { Constraint, type IConstraintDefinition } from "../model/constraint";
import { Sleeping } from "../model/sleeping";
import { Mouse } from "./mouse";

type MouseEvents = Record<"mousemove" | "mousedown" | "mouseup", { mouse: Mouse }> &
    Record<"startdrag" | "enddrag", { mouse: Mouse; body: Body }>;

/** Drags bodies with the mouse or a finger, once it is added to the world. */
export interface MouseConstraint extends Emits<MouseEvents> {
    get type(): "mouseConstraint";
    set type(type: string);
    mouse: Mouse;
    element: HTMLElement | null;
    /** The one being dragged. Like Matter's, it is null when there is none, whatever its type says. */
    get body(): Body;
    set body(body: Body | null);
    constraint: Constraint;
    /** It picks only what a body with this filter would collide with. */
    get collisionFilter(): Required<ICollisionFilter>;
    set collisionFilter(filter: ICollisionFilter);
}

export interface IMouseConstraintDefinition extends LooseObject {
    mouse?: Mouse;
    element?: HTMLElement;
    constraint?: IConstraintDefinition;
    collisionFilter?: ICollisionFilter;
}

/** Of the bodies under the mouse, the topmost that can move. */
function pick({ mouse, collisionFilter }: MouseConstraint, bodies: readonly Body[]): Body | undefined {
    const under = Query.point(bodies, mouse.position).filter((body) =>
        Detector.canCollide(body.collisionFilter, collisionFilter),
    );
    return under.filter((body) => !body.isStatic).at(-1) ?? under.at(-1);
}

export const MouseConstraint = {
    create(engine: Engine, options?: IMouseConstraintDefinition): MouseConstraint {
        const legacy = engine as { mouse?: Mouse; render?: { canvas?: HTMLElement } };
        const { mouse = legacy.mouse ?? Mouse.create(legacy.render?.canvas ?? options?.element), ...settings } =
            options ?? {};
        const constraint = Constraint.create({
            label: "Mouse Constraint",
            pointA: mouse.position,
            pointB: Vector.create(),
            length: 0.01,
            stiffness: 0.1,
            angularStiffness: 1,
            render: { strokeStyle: "#90EE90", lineWidth: 3 },
        });
        const collisionFilter = { category: 1, mask: 0xffffffff, group: 0 };
        const defaults = { type: "mouseConstraint", mouse, element: null, body: null, constraint, collisionFilter };
        const dragger = merge(defaults, settings) as unknown as MouseConstraint;
        Events.on(engine, "beforeUpdate", () => {
            MouseConstraint.update(dragger, Composite.allBodies(engine.world));
            for (const name of ["mousemove", "mousedown", "mouseup"] as const) {
                if (dragger.mouse.sourceEvents[name]) {
                    Events.trigger(dragger, name, { mouse: dragger.mouse });
                }
            }
            Mouse.clearSourceEvents(dragger.mouse);
        });
        return dragger;
    },

    update(dragger: MouseConstraint, bodies: readonly Body[]): void {
        const { mouse, constraint } = dragger;
        const held = dragger.body as Body | null;
        if (mouse.button !== 0) {
            Object.assign(constraint, { bodyB: null, pointB: null });
            dragger.body = null;
            if (held) {
                Events.trigger(dragger, "enddrag", { mouse, body: held });
            }
            return;
        }
        constraint.pointA = mouse.position;
        const picked = constraint.bodyB ? undefined : pick(dragger, bodies);
        if (picked) {
            constraint.bodyB = dragger.body = picked;
            constraint.pointB = Vector.sub(mouse.position, picked.position);
            constraint.angleB = picked.angle;
            Events.trigger(dragger, "startdrag", { mouse, body: picked });
        }
        if (constraint.bodyB) {
            Sleeping.set(constraint.bodyB, false);
        }
    },
};
