// Small steps of drawing that the rest is made of.
import type { Vector } from "../geometry/vector";
import type { Vertex } from "../geometry/vertices";

export type Context = CanvasRenderingContext2D;

export function line(context: Context, from: Vector, to: Vector): void {
    context.moveTo(from.x, from.y);
    context.lineTo(to.x, to.y);
}

export function disc(context: Context, { x, y }: Vector, radius: number): void {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
}

export function polygon(context: Context, vertices: readonly Vertex[], withInternalEdges: boolean): void {
    let whole = true;
    context.moveTo(vertices[0].x, vertices[0].y);
    for (let i = 1; i <= vertices.length; i++) {
        const { x, y } = vertices[i % vertices.length];
        if (vertices[i - 1].isInternal && !withInternalEdges) {
            context.moveTo(x, y);
            whole = false;
        } else {
            context.lineTo(x, y);
        }
    }
    if (whole) {
        // Joins the first corner as closePath would, which is slow in a long path.
        context.lineTo(vertices[1 % vertices.length].x, vertices[1 % vertices.length].y);
    }
}

/** Strokes one path, to which `trace` adds each item. */
export function strokeAll<T>(
    context: Context,
    items: readonly T[],
    style: string,
    width: number,
    trace: (item: T) => void,
): void {
    context.beginPath();
    items.forEach(trace);
    context.strokeStyle = style;
    context.lineWidth = width;
    context.stroke();
}

/** Fills one path, to which `trace` adds each item. */
export function fillAll<T>(context: Context, items: readonly T[], style: string, trace: (item: T) => void): void {
    context.beginPath();
    items.forEach(trace);
    context.fillStyle = style;
    context.fill();
}

export function label(
    context: Context,
    text: string,
    { x, y }: Vector,
    style: string,
    align: CanvasTextAlign = "left",
): void {
    context.font = "12px Arial";
    context.textAlign = align;
    context.fillStyle = style;
    context.fillText(text, x, y);
    context.textAlign = "start";
}
