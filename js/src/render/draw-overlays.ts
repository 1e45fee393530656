// What the `show...` options add on top of the world.
import { Vector } from "../geometry/vector";
import { around, Vertices } from "../geometry/vertices";
import type { Mouse } from "../input/mouse";
import type { Body } from "../model/body";
import type { Pair } from "../model/pair";
import { solidsOf } from "../model/placement";
import { visibleParts } from "./draw-world";
import { type Context, disc, fillAll, label, line, polygon, strokeAll } from "./pen";
import type { Render } from "./render-types";

function visible(bodies: readonly Body[]): Body[] {
    return bodies.filter((body) => body.render.visible);
}

function pointsOf(pair: Pair): Vector[] {
    return pair.isActive ? pair.contacts.slice(0, pair.contactCount).map((contact) => contact.vertex) : [];
}

export const drawOverlays = {
    bodyConvexHulls(_render: Render, bodies: readonly Body[], context: Context): void {
        const compounds = visible(bodies).filter((body) => body.parts.length > 1);
        strokeAll(context, compounds, "rgba(255,255,255,0.2)", 1, (body) => {
            polygon(context, body.vertices, true);
        });
    },

    bodyBounds({ options }: Render, bodies: readonly Body[], context: Context): void {
        const style = options.wireframes ? "rgba(255,255,255,0.08)" : "rgba(0,0,0,0.1)";
        strokeAll(context, visibleParts(bodies), style, 1, ({ bounds: { min, max } }) => {
            context.rect(min.x, min.y, max.x - min.x, max.y - min.y);
        });
    },

    /** Every axis under `showAxes`, and otherwise the one line that shows the angle. */
    bodyAxes({ options }: Render, bodies: readonly Body[], context: Context): void {
        const { wireframes, showAxes } = options;
        context.globalCompositeOperation = wireframes ? "source-over" : "overlay";
        strokeAll(
            context,
            visibleParts(bodies),
            wireframes ? "indianred" : "rgba(255,255,255,0.4)",
            wireframes ? 1 : 2,
            (part) => {
                const tips = showAxes
                    ? part.axes.map((axis) => Vector.add(part.position, Vector.mult(axis, 20)))
                    : [Vertices.mean([part.vertices[0], around(part.vertices, -1)])];
                for (const tip of tips) {
                    line(context, part.position, tip);
                }
            },
        );
        context.globalCompositeOperation = "source-over";
    },

    bodyPositions({ options }: Render, bodies: readonly Body[], context: Context): void {
        const parts = visible(bodies).flatMap((body) => body.parts);
        fillAll(context, parts, options.wireframes ? "indianred" : "rgba(0,0,0,0.5)", (part) => {
            disc(context, part.position, 3);
        });
        fillAll(context, visible(bodies), "rgba(255,165,0,0.8)", (body) => {
            disc(context, Vector.sub(body.position, body.velocity), 2);
        });
    },

    bodyVelocity(_render: Render, bodies: readonly Body[], context: Context): void {
        strokeAll(context, visible(bodies), "cornflowerblue", 3, ({ position, velocity }) => {
            line(context, position, Vector.add(position, velocity));
        });
    },

    bodyIds(_render: Render, bodies: readonly Body[], context: Context): void {
        for (const { id, position } of visibleParts(bodies)) {
            label(context, String(id), Vector.add(position, { x: 10, y: -10 }), "rgba(255,255,255,0.5)");
        }
    },

    vertexNumbers(_render: Render, bodies: readonly Body[], context: Context): void {
        bodies.forEach((body, i) => {
            for (const { position, vertices } of solidsOf(body)) {
                vertices.forEach((vertex, j) => {
                    const inset = Vector.add(position, Vector.mult(Vector.sub(vertex, position), 0.8));
                    label(context, `${i}_${j}`, inset, "rgba(255,255,255,0.2)");
                });
            }
        });
    },

    mousePosition(_render: Render, { position }: Mouse, context: Context): void {
        label(context, `${position.x}  ${position.y}`, Vector.add(position, { x: 5, y: -5 }), "rgba(255,255,255,0.8)");
    },

    collisions({ options }: Render, pairs: readonly Pair[], context: Context): void {
        fillAll(
            context,
            pairs.flatMap(pointsOf),
            options.wireframes ? "rgba(255,255,255,0.7)" : "orange",
            ({ x, y }) => {
                context.rect(x - 1.5, y - 1.5, 3.5, 3.5);
            },
        );
        const touching = pairs.filter((pair) => pair.isActive && pair.contactCount > 0);
        strokeAll(context, touching, options.wireframes ? "rgba(255,165,0,0.7)" : "orange", 1, (pair) => {
            const middle = Vertices.mean(pointsOf(pair));
            line(context, middle, Vector.add(middle, Vector.mult(pair.collision.normal, pair.bodyB.isStatic ? 8 : -8)));
        });
    },

    /** How far each body would have to move to end the overlap. */
    separations({ options }: Render, pairs: readonly Pair[], context: Context): void {
        const active = pairs.filter((pair) => pair.isActive);
        strokeAll(
            context,
            active,
            options.wireframes ? "rgba(255,165,0,0.5)" : "orange",
            1,
            ({ bodyA, bodyB, collision }) => {
                const shareA = bodyA.isStatic ? 0 : bodyB.isStatic ? 1 : 0.5;
                line(context, bodyA.position, Vector.add(bodyA.position, Vector.mult(collision.penetration, shareA)));
                line(
                    context,
                    bodyB.position,
                    Vector.add(bodyB.position, Vector.mult(collision.penetration, shareA - 1)),
                );
            },
        );
    },
};
