import { Common, merge } from "../core/common";
import { type Emits, Events } from "../core/events";
import type { Loose, LooseObject } from "../core/loose";
import { Bounds } from "../geometry/bounds";
import type { Vector } from "../geometry/vector";
import { Body } from "./body";
import type { Constraint } from "./constraint";
import type { Joint } from "./joint";

export type Member = Body | Constraint | Joint | Composite | { type: "mouseConstraint"; constraint: Constraint };

type Found<Type> = Type extends "joint" ? Joint : Body | Constraint | Composite;

type Members = Member | readonly Member[];

interface Lists {
    bodies: Body[];
    constraints: Constraint[];
    joints: Joint[];
    composites: Composite[];
}

export interface Composite
    extends Lists, Emits<Record<"beforeAdd" | "afterAdd" | "beforeRemove" | "afterRemove", { object: Loose }>> {
    id: number;
    type: "composite";
    label: string;
    plugin: Loose;
    parent: Composite | null;
    isModified: boolean;
    /** The flattened lists. An engine knows that something came or went when one of them is a new array. */
    cache: { [Name in keyof Lists as (typeof CACHED)[Name]]: Lists[Name] | null };
}

export type ICompositeDefinition = Partial<Omit<Composite, "type">> & LooseObject;

const CACHED = {
    bodies: "allBodies",
    constraints: "allConstraints",
    joints: "allJoints",
    composites: "allComposites",
} as const;

/** Phaser's composites have no joints. */
function flattened<Name extends keyof Lists>(composite: Composite, name: Name): Lists[Name] {
    const cache: Partial<Record<string, unknown[] | null>> = composite.cache;
    const own: unknown[] = (composite as Partial<Lists>)[name] ?? [];
    const { composites } = composite;
    return (cache[CACHED[name]] ??=
        composites.length === 0
            ? own.slice()
            : own.concat(...composites.map((child) => flattened(child, name)))) as Lists[Name];
}

function emptyCache(): Composite["cache"] {
    return { allBodies: null, allConstraints: null, allJoints: null, allComposites: null };
}

function listOf(members: Members): readonly Member[] {
    return Array.isArray(members) ? (members as Member[]).slice() : [members as Member];
}

function append<T>(composite: Composite, list: T[], member: T): Composite {
    list.push(member);
    Composite.setModified(composite, true, true);
    return composite;
}

function removeAt(composite: Composite, list: unknown[], index: number): Composite {
    list.splice(index, 1);
    Composite.setModified(composite, true, true);
    return composite;
}

function removeFrom(composite: Composite, name: keyof Lists, member: unknown, deep?: boolean): Composite {
    const list: unknown[] = composite[name];
    const index = list.indexOf(member);
    if (index >= 0) {
        removeAt(composite, list, index);
    }
    for (const child of deep ? composite.composites : []) {
        removeFrom(child, name, member, true);
    }
    return composite;
}

function addOne(composite: Composite, member: Member): void {
    if (member.type === "body" && member.parent !== member) {
        Common.warn("Composite.add: skipped a part of a compound body; add its parent instead");
    } else if (member.type === "body") {
        Composite.addBody(composite, member);
    } else if (member.type === "constraint" || member.type === "mouseConstraint") {
        Composite.addConstraint(composite, member.type === "constraint" ? member : member.constraint);
    } else if (member.type === "composite") {
        Composite.addComposite(composite, member);
    } else if ((member.type as string) === "joint") {
        append(composite, composite.joints, member);
    } else {
        Common.warnOnce(`Composite.add: skipped an object whose type is "${member.type}"`);
    }
}

function removeOne(composite: Composite, member: Member, deep?: boolean): void {
    if (member.type === "body") {
        Composite.removeBody(composite, member, deep);
    } else if (member.type === "constraint" || member.type === "mouseConstraint") {
        Composite.removeConstraint(composite, member.type === "constraint" ? member : member.constraint, deep);
    } else if (member.type === "composite") {
        Composite.removeComposite(composite, member, deep);
    } else {
        removeFrom(composite, "joints", member, deep);
    }
}

function bodiesOf(composite: Composite, recursive?: boolean): Body[] {
    return recursive ? Composite.allBodies(composite) : composite.bodies;
}

export const Composite = {
    create(options?: ICompositeDefinition): Composite {
        const lists: Lists = { bodies: [], constraints: [], joints: [], composites: [] };
        const composite: Composite = {
            id: Common.nextId(),
            type: "composite",
            label: "Composite",
            plugin: {},
            parent: null,
            isModified: false,
            cache: emptyCache(),
            ...lists,
        };
        return merge(composite, options);
    },

    /** Call this after editing a composite's lists by hand. */
    setModified(composite: Composite, isModified: boolean, updateParents?: boolean, updateChildren?: boolean): void {
        composite.isModified = isModified;
        if (isModified) {
            composite.cache = emptyCache();
        }
        if (updateParents && composite.parent) {
            Composite.setModified(composite.parent, isModified, true);
        }
        for (const child of updateChildren ? composite.composites : []) {
            Composite.setModified(child, isModified, false, true);
        }
    },

    add(composite: Composite, object: Members): Composite {
        Events.trigger(composite, "beforeAdd", { object });
        for (const member of listOf(object)) {
            addOne(composite, member);
        }
        Events.trigger(composite, "afterAdd", { object });
        return composite;
    },

    /** What is removed stays readable, and can be added again. */
    remove(composite: Composite, object: Members, deep?: boolean): Composite {
        Events.trigger(composite, "beforeRemove", { object });
        for (const member of listOf(object)) {
            removeOne(composite, member, deep);
        }
        Events.trigger(composite, "afterRemove", { object });
        return composite;
    },

    addBody: (composite: Composite, body: Body): Composite => append(composite, composite.bodies, body),
    addConstraint: (composite: Composite, constraint: Constraint): Composite =>
        append(composite, composite.constraints, constraint),

    addComposite(composite: Composite, child: Composite): Composite {
        for (let ancestor: Composite | null = composite; ancestor; ancestor = ancestor.parent) {
            if (ancestor === child) {
                throw new RangeError("carom: Composite.add: a composite cannot contain itself");
            }
        }
        child.parent = composite;
        return append(composite, composite.composites, child);
    },

    removeBody: (composite: Composite, body: Body, deep?: boolean): Composite =>
        removeFrom(composite, "bodies", body, deep),
    removeConstraint: (composite: Composite, constraint: Constraint, deep?: boolean): Composite =>
        removeFrom(composite, "constraints", constraint, deep),
    removeComposite: (composite: Composite, child: Composite, deep?: boolean): Composite =>
        removeFrom(composite, "composites", child, deep),
    removeBodyAt: (composite: Composite, index: number): Composite => removeAt(composite, composite.bodies, index),
    removeConstraintAt: (composite: Composite, index: number): Composite =>
        removeAt(composite, composite.constraints, index),
    removeCompositeAt: (composite: Composite, index: number): Composite =>
        removeAt(composite, composite.composites, index),

    clear(composite: Composite, keepStatic?: boolean, deep?: boolean): Composite {
        for (const child of deep ? composite.composites : []) {
            Composite.clear(child, keepStatic, true);
        }
        if (keepStatic) {
            composite.bodies = composite.bodies.filter((body) => body.isStatic);
        } else {
            composite.bodies.length = 0;
        }
        composite.constraints.length = composite.joints.length = composite.composites.length = 0;
        Composite.setModified(composite, true, true);
        return composite;
    },

    allBodies: (composite: Composite): Body[] => flattened(composite, "bodies"),
    allConstraints: (composite: Composite): Constraint[] => flattened(composite, "constraints"),
    allJoints: (composite: Composite): Joint[] => flattened(composite, "joints"),
    allComposites: (composite: Composite): Composite[] => flattened(composite, "composites"),

    /** Like Matter's, its result is null when there is none, whatever its type says. */
    get<Type extends string>(composite: Composite, id: number | string, type: Type): Found<Type> {
        const matches = (member: { type: string; id: number }): boolean =>
            member.type === type && String(member.id) === String(id);
        return ([...everything(composite), composite].find(matches) ?? null) as Found<Type>;
    },

    move(from: Composite, objects: Members, to: Composite): Composite {
        const moving = listOf(objects);
        Composite.remove(from, moving);
        Composite.add(to, moving);
        return from;
    },

    /** Gives everything inside a new id. */
    rebase(composite: Composite): Composite {
        everything(composite).forEach((member) => (member.id = Common.nextId()));
        return composite;
    },

    translate(composite: Composite, translation: Vector, recursive?: boolean): Composite {
        for (const body of bodiesOf(composite, recursive)) {
            Body.translate(body, translation);
        }
        return composite;
    },

    rotate(composite: Composite, rotation: number, point: Vector, recursive?: boolean): Composite {
        for (const body of bodiesOf(composite, recursive)) {
            Body.rotate(body, rotation, point);
        }
        return composite;
    },

    scale(composite: Composite, scaleX: number, scaleY: number, point: Vector, recursive?: boolean): Composite {
        for (const body of bodiesOf(composite, recursive)) {
            Body.scale(body, scaleX, scaleY, point);
        }
        return composite;
    },

    bounds: (composite: Composite): Bounds =>
        Bounds.create(
            Composite.allBodies(composite).flatMap((body) => {
                const { min, max } = body.bounds;
                return [min, max];
            }),
        ),
};

export function everything(composite: Composite): (Body | Constraint | Joint | Composite)[] {
    return [
        ...Composite.allBodies(composite),
        ...Composite.allConstraints(composite),
        ...Composite.allJoints(composite),
        ...Composite.allComposites(composite),
    ];
}

export interface World extends Composite {
    /** The same object as `engine.gravity`. */
    gravity: { x: number; y: number; scale: number };
    /** It changes nothing, and is there only if the program sets it. */
    bounds: Bounds;
}

type OnWorld<Added> = <Into extends Composite>(world: Into, added: Added) => Into;

/** The older names of some of Composite's functions. */
export const World = {
    create: Composite.create as (options?: ICompositeDefinition) => World,
    add: Composite.add as OnWorld<Members>,
    remove: Composite.remove,
    clear: Composite.clear,
    addBody: Composite.addBody as OnWorld<Body>,
    addConstraint: Composite.addConstraint as OnWorld<Constraint>,
    addComposite: Composite.addComposite as OnWorld<Composite>,
};
