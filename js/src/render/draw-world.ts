// Bodies, constraints and joints.
import { Common } from "../core/common";
import { Vector } from "../geometry/vector";
import type { Body } from "../model/body";
import { Constraint, type ConstraintStyle } from "../model/constraint";
import type { Joint } from "../model/joint";
import { solidsOf } from "../model/placement";
import { type Context, disc, fillAll, polygon, strokeAll } from "./pen";
import type { Render } from "./render-types";

export function visibleParts(bodies: readonly Body[]): Body[] {
    return bodies.filter((body) => body.render.visible).flatMap(solidsOf);
}

function drawSprite(render: Render, part: Body, texture: string, context: Context): void {
    const image = (render.textures[texture] ??= Object.assign(new Image(), { src: texture }));
    if (image.width === 0) {
        return; // Still loading, or missing.
    }
    const { xScale, yScale, xOffset, yOffset } = part.render.sprite;
    const width = image.width * xScale;
    const height = image.height * yScale;
    context.save();
    context.translate(part.position.x, part.position.y);
    context.rotate(part.angle);
    context.drawImage(image, -xOffset * width, -yOffset * height, width, height);
    context.restore();
}

function drawShape({ options }: Render, part: Body, context: Context): void {
    const { fillStyle, strokeStyle, lineWidth } = part.render;
    const trace = (): void => {
        if (part.circleRadius) {
            disc(context, part.position, Math.abs(part.circleRadius));
        } else {
            polygon(context, part.vertices, options.showInternalEdges || !options.wireframes);
        }
    };
    if (options.wireframes) {
        strokeAll(context, [part], options.wireframeStrokeStyle, 1, trace);
    } else if (lineWidth) {
        strokeAll(context, [part], strokeStyle, lineWidth, trace);
        context.fillStyle = fillStyle;
        context.fill();
    } else {
        fillAll(context, [part], fillStyle, trace);
    }
}

function drawLink(context: Context, style: ConstraintStyle, start: Vector, end: Vector, length: number): void {
    const span = Vector.sub(end, start);
    const side = Vector.mult(Vector.perp(Vector.normalise(span)), 4);
    const coils = style.type === "spring" ? Math.ceil(Common.clamp(length / 5, 12, 20)) : 0;
    if (style.lineWidth) {
        strokeAll(context, [style], style.strokeStyle, style.lineWidth, () => {
            if (style.type === "pin") {
                disc(context, start, 3);
                return;
            }
            context.moveTo(start.x, start.y);
            for (let i = 1; i < coils; i++) {
                const sign = i % 2 === 0 ? 1 : -1;
                context.lineTo(
                    start.x + (span.x * i) / coils + sign * side.x,
                    start.y + (span.y * i) / coils + sign * side.y,
                );
            }
            context.lineTo(end.x, end.y);
        });
    }
    if (style.anchors) {
        fillAll(context, [start, end], style.strokeStyle, (point) => {
            disc(context, point, 3);
        });
    }
}

function jointPoint(body: Body | null | undefined, point = Vector.create()): Vector {
    return body ? Vector.add(body.position, Vector.rotate(point, body.angle)) : point;
}

export const drawWorld = {
    bodies(render: Render, bodies: readonly Body[], context: Context): void {
        const { showSleeping, wireframes } = render.options;
        for (const part of visibleParts(bodies).filter(({ render: style }) => style.visible)) {
            const { opacity, sprite } = part.render;
            const texture = (sprite as typeof sprite | null)?.texture;
            context.globalAlpha = showSleeping && part.parent.isSleeping ? opacity / 2 : opacity;
            if (texture && !wireframes) {
                drawSprite(render, part, texture, context);
            } else {
                drawShape(render, part, context);
            }
        }
        context.globalAlpha = 1;
    },

    bodyWireframes({ options }: Render, bodies: readonly Body[], context: Context): void {
        strokeAll(context, visibleParts(bodies), options.wireframeStrokeStyle, 1, (part) => {
            polygon(context, part.vertices, options.showInternalEdges);
        });
    },

    constraints(constraints: readonly Constraint[], context: Context): void {
        for (const constraint of constraints) {
            const { pointA, pointB } = constraint as Partial<Constraint>; // An idle mouse has no pointB.
            if (constraint.render.visible && pointA && pointB) {
                drawLink(
                    context,
                    constraint.render,
                    Constraint.pointAWorld(constraint),
                    Constraint.pointBWorld(constraint),
                    constraint.length,
                );
            }
        }
    },

    joints(joints: readonly Joint[], context: Context): void {
        for (const joint of joints.filter(({ render }) => render.visible)) {
            const { pointA, pointB } = joint as { pointA?: Vector; pointB?: Vector };
            const end = jointPoint(joint.bodyB, pointB);
            drawLink(context, joint.render, joint.bodyA || pointA ? jointPoint(joint.bodyA, pointA) : end, end, 0);
        }
    },
};
