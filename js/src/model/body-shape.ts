// A body's outline and parts, and the mass that follows from them.
import { finite, notNaN } from "../core/errors";
import { Axes } from "../geometry/axes";
import { Bounds } from "../geometry/bounds";
import { Vector } from "../geometry/vector";
import { momentAbout, type Vertex, Vertices } from "../geometry/vertices";
import type { Body } from "./body";
import type { Substance } from "./body-types";
import { notePlacement, setMotion, settle } from "./placement";

/** Matter's bodies are this much harder to turn than real ones, and games are tuned to that. */
export const inertiaScale = { value: 4 };

/** Where a body's finite mass is kept, even while it is static. */
function substanceOf(body: Body): Substance {
    return body._original ?? body;
}

/** An inertia of Infinity is a wish that the body should not turn, so a new shape leaves it alone. */
function setSubstance(body: Body, mass: number, inertia: number): void {
    const substance = substanceOf(body);
    substance.mass = mass;
    substance.inverseMass = 1 / mass;
    substance.inertia = substance.inertia === Infinity ? Infinity : inertia;
    substance.inverseInertia = 1 / substance.inertia;
}

/** Brings all that follows from the vertices in line with them. */
export function weigh(body: Body, density: number): void {
    const { vertices, position } = body;
    body.area = Vertices.area(vertices);
    body.axes = Axes.fromVertices(vertices);
    Bounds.update(body.bounds, vertices, body.velocity);
    const mass = density * body.area;
    setSubstance(body, mass, body.area > 0 ? inertiaScale.value * momentAbout(position, vertices, mass) : 0);
}

/** Matter adds up the parts' own inertias, and leaves out their distances from the centre. */
function weighParts(body: Body): void {
    const total = (value: (part: Body) => number): number =>
        body.parts.slice(1).reduce((sum, part) => sum + value(part), 0);
    body.area = total((part) => part.area);
    setSubstance(
        body,
        total((part) => substanceOf(part).mass),
        total((part) => substanceOf(part).inertia),
    );
    substanceOf(body).density = substanceOf(body).mass / body.area;
}

/** Moves the centre of mass and leaves the outline and the parts where they are. */
function recentre(body: Body, centre: Vector): void {
    Vector.add(body.positionPrev, Vector.sub(centre, body.position), body.positionPrev);
    Object.assign(body.position, Vector.clone(centre));
    notePlacement(body);
}

/** Gives the body the outline, centred on its position. */
export function setOutline(body: Body, outline: readonly Vector[]): void {
    if (outline.length === 0) {
        throw new RangeError("carom: a body needs at least one vertex");
    }
    const centre = Vertices.area(outline) > 0 ? Vertices.centre(outline) : Vertices.mean(outline);
    const shift = {
        x: body.position.x - finite(centre.x, "a vertex's x"),
        y: body.position.y - finite(centre.y, "a vertex's y"),
    };
    const own = (outline[0] as Partial<Vertex>).body === body;
    body.vertices = Vertices.translate(own ? (outline as Vertex[]) : Vertices.create(outline, body), shift);
    weigh(body, substanceOf(body).density);
    notePlacement(body);
}

export const bodyShape = {
    /** Scales the inertia and the density to match. */
    setMass(body: Body, mass: number): void {
        const given = notNaN(mass, "a body's mass");
        const ratio = given / body.mass;
        bodyShape.setInertia(body, ratio > 0 ? body.inertia * ratio : body.inertia);
        body.mass = given;
        body.inverseMass = 1 / given;
        body.density = given / body.area;
    },

    setDensity(body: Body, density: number): void {
        bodyShape.setMass(body, notNaN(density, "a body's density") * body.area);
        body.density = density;
    },

    setInertia(body: Body, inertia: number): void {
        body.inertia = notNaN(inertia, "body.inertia");
        body.inverseInertia = 1 / body.inertia;
    },

    /** The outline is centred on the body's position, and its mass and inertia follow. */
    setVertices(body: Body, vertices: readonly Vector[]): void {
        setOutline(settle(body), vertices);
    },

    /** Makes a compound of bodies that are in no world. With `autoHull`, its vertices become their convex hull. */
    setParts(body: Body, parts: readonly Body[], autoHull = true): void {
        const members = parts.filter((part) => part !== body).map(settle);
        const corners = autoHull ? parts.flatMap((part) => part.vertices) : [];
        for (const former of settle(body).parts.splice(0, Infinity, body, ...members)) {
            former.parent = former;
        }
        if (members.length === 0) {
            return;
        }
        const moment = { x: 0, y: 0 };
        let weight = 0;
        for (const part of members) {
            const mass = part.mass === Infinity ? 1 : part.mass;
            Vector.add(moment, Vector.mult(part.position, mass), moment);
            weight += mass;
            part.parent = body;
        }
        if (autoHull) {
            body.vertices = Vertices.create(Vertices.hull(corners), body);
            body.axes = Axes.fromVertices(body.vertices);
            Bounds.update(body.bounds, body.vertices, body.velocity);
        }
        weighParts(body);
        // As in Matter, a static part of a free body weighs 1, and keeps it from turning.
        if (!body.isStatic && members.some((part) => part.mass === Infinity)) {
            bodyShape.setMass(body, weight);
            bodyShape.setInertia(body, Infinity);
        }
        recentre(body, weight > 0 ? Vector.div(moment, weight) : Vertices.mean(members.map((part) => part.position)));
    },

    /** Moves the centre of mass to a point, or by a vector, and leaves the outline where it is. */
    setCentre(body: Body, centre: Vector, relative?: boolean): void {
        const given = { x: finite(centre.x, "Body.setCentre: x"), y: finite(centre.y, "Body.setCentre: y") };
        recentre(settle(body), relative ? Vector.add(body.position, given) : given);
    },

    /** Along the world's axes, about a point or else the body's position. */
    scale(body: Body, scaleX: number, scaleY: number, point?: Vector): void {
        const x = finite(scaleX, "Body.scale: scaleX");
        const y = finite(scaleY, "Body.scale: scaleY");
        const before = Vector.clone(settle(body).position);
        const pivot = point
            ? { x: finite(point.x, "Body.scale: point.x"), y: finite(point.y, "Body.scale: point.y") }
            : before;
        const { density } = substanceOf(body);
        for (const part of body.parts) {
            Vertices.scale([...part.vertices, part.position], x, y, pivot);
            part.circleRadius = x === y ? (part.circleRadius || 0) * Math.abs(x) : 0;
            weigh(part, density);
        }
        if (body.parts.length > 1 && x * y !== 0) {
            weighParts(body);
        }
        Vector.add(body.positionPrev, Vector.sub(body.position, before), body.positionPrev);
        notePlacement(body);
    },

    /** As in Matter, a static body has friction 1 and restitution 0, so the other body's values decide. */
    setStatic(body: Body, isStatic: boolean): void {
        for (const part of settle(body).parts) {
            if (isStatic) {
                const { mass, inverseMass, inertia, inverseInertia, density, friction, restitution } = part;
                part._original ??= { mass, inverseMass, inertia, inverseInertia, density, friction, restitution };
                part.mass = part.inertia = part.density = Infinity;
                part.inverseMass = part.inverseInertia = part.restitution = 0;
                part.friction = 1;
                setMotion(part, 0, 0, 0);
            } else {
                Object.assign(part, part._original);
                part._original = null;
            }
            part.isStatic = isStatic;
        }
    },
};
