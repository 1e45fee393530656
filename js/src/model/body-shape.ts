// A body's outline and parts, and the mass that follows from them.
import { finite, notNaN } from "../core/errors";
import { Vector } from "../geometry/vector";
import { type Vertex, Vertices } from "../geometry/vertices";
import { settled } from "./body-object";
import type { BodyState, Substance } from "./body-state";
import type { Body } from "./body-types";
import { Change, Shown } from "./flags";

/** Matter's bodies are this much harder to turn than real ones, and games are tuned to that. */
export const inertiaScale = { value: 4 };

/** Where a body's finite mass is kept, even while it is static. */
function substanceOf(state: BodyState): Substance {
    return state.original ?? state.body;
}

/** An inertia of Infinity is a wish that the body should not turn, so a new shape leaves it alone. */
function setSubstance(state: BodyState, mass: number, inertia: number): void {
    const substance = substanceOf(state);
    substance.mass = mass;
    substance.inertia = substance.inertia === Infinity ? Infinity : inertia;
}

function weigh(state: BodyState, density: number): void {
    const { points } = state.outline;
    state.body.area = Vertices.area(points);
    const mass = density * state.body.area;
    setSubstance(state, mass, state.body.area > 0 ? inertiaScale.value * Vertices.inertia(points, mass) : 0);
}

/** Matter adds up the parts' own inertias, and leaves out their distances from the centre. */
function weighParts(state: BodyState): void {
    const total = (value: (part: BodyState) => number): number =>
        state.parts.reduce((sum, part) => sum + value(part), 0);
    state.body.area = total((part) => part.body.area);
    setSubstance(
        state,
        total((part) => substanceOf(part).mass),
        total((part) => substanceOf(part).inertia),
    );
    substanceOf(state).density = substanceOf(state).mass / state.body.area;
}

/** Moves the centre of mass and leaves the outline and the parts where they are. */
function recentre(state: BodyState, centre: Vector): void {
    const shift = state.toLocal(centre);
    state.outline.setPoints(state.outline.points.map((point) => Vector.sub(point, shift)));
    state.x = centre.x;
    state.y = centre.y;
    for (const part of state.parts) {
        part.attachTo(state);
    }
    state.moveTo(centre.x, centre.y, state.angle);
}

function scaleOne(state: BodyState, scale: Vector, pivot: Vector, density: number): void {
    const { body, outline, angle } = state;
    const stretch = ({ x, y }: Vector): Vector => ({ x: x * scale.x, y: y * scale.y });
    const uniform = scale.x === scale.y;
    outline.setPoints(
        outline.points.map((point) =>
            uniform ? stretch(point) : Vector.rotate(stretch(Vector.rotate(point, angle)), -angle),
        ),
    );
    const moved = Vector.add(pivot, stretch(Vector.sub(state, pivot)));
    state.x = moved.x;
    state.y = moved.y;
    body.circleRadius = uniform ? body.circleRadius * Math.abs(scale.x) : 0;
    weigh(state, density);
}

export const bodyShape = {
    /** Scales the inertia and the density to match. */
    setMass(body: Body, mass: number): void {
        const ratio = notNaN(mass, "a body's mass") / body.mass;
        body.inertia = ratio > 0 ? body.inertia * ratio : body.inertia;
        body.mass = mass;
        body.density = body.mass / body.area;
    },

    setDensity(body: Body, density: number): void {
        bodyShape.setMass(body, notNaN(density, "a body's density") * body.area);
        body.density = density;
    },

    setInertia(body: Body, inertia: number): void {
        body.inertia = inertia;
    },

    /** The outline is centred on the body's position, and its mass and inertia follow. */
    setVertices(body: Body, vertices: readonly Vector[]): void {
        if (vertices.length === 0) {
            throw new RangeError("carom: a body needs at least one vertex");
        }
        const own = (vertices[0] as Partial<Vertex>).body === body;
        const points = vertices.map(Vector.clone);
        const state = settled(body);
        state.outline.adopt(points, Vertices.area(points) > 0 ? Vertices.centre(points) : Vertices.mean(points));
        state.outline.vertices = own ? (vertices as Vertex[]) : [];
        weigh(state, substanceOf(state).density);
        state.publish();
    },

    /** Makes a compound of bodies that are in no world. With `autoHull`, its vertices become their convex hull. */
    setParts(body: Body, parts: readonly Body[], autoHull = true): void {
        const state = settled(body);
        const members = parts.filter((part) => part !== body).map(settled);
        const corners = autoHull ? parts.flatMap((part) => settled(part).outline.place().vertices) : [];
        for (const former of state.parts) {
            former.root = former;
            former.body.parent = former.body;
        }
        state.parts = members;
        state.shown |= Shown.Parts;
        state.mark(Change.Geometry);
        body.parts.splice(0, Infinity, body, ...members.map((part) => part.body));
        if (members.length === 0) {
            return;
        }
        const moment = { x: 0, y: 0 };
        let weight = 0;
        for (const part of members) {
            const mass = part.mass === Infinity ? 1 : part.mass;
            Vector.add(moment, Vector.mult(part, mass), moment);
            weight += mass;
            part.body.parent = body;
        }
        if (autoHull) {
            state.outline.adopt(Vertices.hull(corners), state);
        }
        weighParts(state);
        recentre(state, weight > 0 ? Vector.div(moment, weight) : Vertices.mean(members));
    },

    /** Moves the centre of mass to a point, or by a vector, and leaves the outline where it is. */
    setCentre(body: Body, centre: Vector, relative?: boolean): void {
        const state = settled(body);
        const given = { x: finite(centre.x, "Body.setCentre: x"), y: finite(centre.y, "Body.setCentre: y") };
        recentre(state, relative ? Vector.add(state, given) : given);
    },

    /** Along the world's axes, about a point or else the body's position. */
    scale(body: Body, scaleX: number, scaleY: number, point?: Vector): void {
        const state = settled(body);
        const scale = { x: finite(scaleX, "Body.scale: scaleX"), y: finite(scaleY, "Body.scale: scaleY") };
        const pivot = point
            ? { x: finite(point.x, "Body.scale: point.x"), y: finite(point.y, "Body.scale: point.y") }
            : Vector.clone(state);
        const { density } = substanceOf(state);
        scaleOne(state, scale, pivot, density);
        for (const part of state.parts) {
            scaleOne(part, scale, pivot, density);
            part.attachTo(state);
        }
        if (state.parts.length > 0 && scale.x * scale.y !== 0) {
            weighParts(state);
        }
        state.moveTo(state.x, state.y, state.angle);
    },

    /** As in Matter, a static body has friction 1 and restitution 0, so the other body's values decide. */
    setStatic(body: Body, isStatic: boolean): void {
        const root = settled(body);
        for (const state of [root, ...root.parts]) {
            if (isStatic) {
                const { mass, inertia, density, friction, restitution } = state.body;
                state.original ??= { mass, inertia, density, friction, restitution };
                Object.assign(state.body, {
                    mass: Infinity,
                    inertia: Infinity,
                    density: Infinity,
                    friction: 1,
                    restitution: 0,
                });
            } else {
                Object.assign(state.body, state.original);
                state.original = null;
            }
            state.body.isStatic = isStatic;
        }
        if (isStatic) {
            root.setVelocity(0, 0, 0);
        }
    },
};
