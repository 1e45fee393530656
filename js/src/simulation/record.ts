// What a snapshot holds of the program's objects. It takes them as they are, with any changes that the engine has yet
// to hear of, so that taking one changes nothing. Any change here is a new version of the format in snapshots.cpp.
import type { Vector } from "../geometry/vector";
import type { Body } from "../model/body";
import type { Composite } from "../model/composite";
import type { Constraint } from "../model/constraint";
import type { Joint } from "../model/joint";
import { markOf, wholeOf } from "../model/placement";
import type { Engine } from "./engine-types";
import { type JointFields, parametersOf } from "./joint-row";
import type { Tape } from "./tape";

function recordPoint<T extends Vector | null | undefined>(tape: Tape, given: T): T {
    const point = tape.keep(given);
    if (point) {
        tape.vector(point);
    }
    return point;
}

function recordOutline(tape: Tape, body: Body): void {
    const { vertices, axes, bounds } = body;
    const corners = tape.number(vertices.length);
    for (let index = 0; index < corners; index++) {
        const vertex = (vertices[index] ??= { x: 0, y: 0, index, body, isInternal: false });
        tape.vector(vertex);
        if (wholeOf(body) !== body) {
            vertex.isInternal = tape.flag(vertex.isInternal);
        }
    }
    const directions = tape.number(axes.length);
    for (let i = 0; i < directions; i++) {
        tape.vector((axes[i] ??= { x: 0, y: 0 }));
    }
    if (tape.loading) {
        vertices.length = corners;
        axes.length = directions;
    }
    tape.vector(bounds.min);
    tape.vector(bounds.max);
    body.area = tape.number(body.area);
    body.circleRadius = tape.number(body.circleRadius);

    const mark = markOf(body);
    mark.x = tape.number(mark.x);
    mark.y = tape.number(mark.y);
    mark.angle = tape.number(mark.angle);
    mark.cornerX = tape.number(mark.cornerX);
    mark.cornerY = tape.number(mark.cornerY);
}

function recordMotion(tape: Tape, body: Body): void {
    tape.vector(body.position);
    tape.vector(body.positionPrev);
    tape.vector(body.velocity);
    body.angle = tape.number(body.angle);
    body.anglePrev = tape.number(body.anglePrev);
    body.angularVelocity = tape.number(body.angularVelocity);
    body.speed = tape.number(body.speed);
    body.angularSpeed = tape.number(body.angularSpeed);
    body.deltaTime = tape.number(body.deltaTime);
    body.torque = tape.number(body.torque);
    if (tape.flag(typeof body.force === "object")) {
        tape.vector(body.force);
    }
    body.isStatic = tape.flag(body.isStatic);
    body.isSleeping = tape.flag(body.isSleeping);
}

function recordMaterial(tape: Tape, body: Body): void {
    body.density = tape.number(body.density);
    body.mass = tape.number(body.mass);
    body.inverseMass = tape.number(body.inverseMass);
    body.inertia = tape.number(body.inertia);
    body.inverseInertia = tape.number(body.inverseInertia);
    body.friction = tape.number(body.friction);
    body.frictionStatic = tape.number(body.frictionStatic);
    body.frictionAir = tape.number(body.frictionAir);
    body.restitution = tape.number(body.restitution);
    body.timeScale = tape.number(body.timeScale);
    body.sleepThreshold = tape.number(body.sleepThreshold);
    body.isSensor = tape.flag(body.isSensor);
    const original = tape.keep(body._original && !tape.loading ? { ...body._original } : null);
    if (tape.loading) {
        body._original = original && { ...original };
    }

    const filter = (body.collisionFilter = tape.keep(body.collisionFilter));
    filter.category = tape.keep(filter.category);
    filter.mask = tape.keep(filter.mask);
    filter.group = tape.keep(filter.group);
    const extras = (body.carom = tape.keep(body.carom)) as Body["carom"] | undefined;
    if (extras) {
        extras.bullet = tape.flag(extras.bullet);
        extras.oneWay = recordPoint(tape, extras.oneWay);
    }
}

/** Comes last, once all else has named its bodies. */
export function recordBodies(tape: Tape): void {
    for (const body of tape.bodies) {
        tape.list(body.parts);
        for (const part of body.parts) {
            tape.body(part);
        }
        const whole = tape.keep(wholeOf(body));
        if (whole !== wholeOf(body)) {
            body.parent = whole;
        }
        tape.body(whole);
        recordOutline(tape, body);
        recordMotion(tape, body);
        recordMaterial(tape, body);
    }
}

export function recordConstraint(tape: Tape, constraint: Constraint): void {
    tape.body((constraint.bodyA = tape.keep(constraint.bodyA)));
    tape.body((constraint.bodyB = tape.keep(constraint.bodyB)));
    constraint.pointA = recordPoint(tape, constraint.pointA);
    constraint.pointB = recordPoint(tape, constraint.pointB);
    constraint.angleA = tape.keep(constraint.angleA);
    constraint.angleB = tape.keep(constraint.angleB);
    constraint.length = tape.number(constraint.length);
    constraint.stiffness = tape.number(constraint.stiffness);
    constraint.damping = tape.number(constraint.damping);
    constraint.angularStiffness = tape.number(constraint.angularStiffness);
}

export function recordJoint(tape: Tape, joint: Joint): void {
    const fields = joint as unknown as JointFields;
    tape.body((joint.bodyA = tape.keep(joint.bodyA)));
    tape.body((joint.bodyB = tape.keep(joint.bodyB)));
    for (const [name, quantity] of parametersOf(joint)) {
        fields[name] = quantity === "point" ? recordPoint(tape, fields[name] as Vector) : tape.keep(fields[name]);
    }
}

function recordComposite(tape: Tape, composite: Composite): void {
    tape.list(composite.bodies);
    tape.list(composite.constraints);
    tape.list(composite.joints);
    tape.list(composite.composites);
    for (const body of composite.bodies) {
        tape.body(body);
    }
    for (const constraint of composite.constraints) {
        recordConstraint(tape, constraint);
    }
    for (const joint of composite.joints) {
        recordJoint(tape, joint);
    }
    for (const child of composite.composites) {
        child.parent = composite;
        recordComposite(tape, child);
    }
}

export function recordEngine(tape: Tape, engine: Engine): void {
    const { gravity, timing } = engine;
    tape.vector(gravity);
    gravity.scale = tape.keep(gravity.scale);
    timing.timestamp = tape.number(timing.timestamp);
    timing.timeScale = tape.number(timing.timeScale);
    engine.enableSleeping = tape.flag(engine.enableSleeping);
    engine.laws = tape.keep(engine.laws);
    engine.substeps = tape.number(engine.substeps);
    engine.velocityIterations = tape.number(engine.velocityIterations);
    engine.constraintIterations = tape.number(engine.constraintIterations);
    recordComposite(tape, engine.world);
}
