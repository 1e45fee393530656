import { finite } from "../core/errors";
import { Axes } from "../geometry/axes";
import { Bounds } from "../geometry/bounds";
import { Vector } from "../geometry/vector";
import type { Vertex } from "../geometry/vertices";
import type { BodyState } from "./body-state";
import { Change } from "./flags";

/** A body's polygon, and the vertices, bounds and axes that follow from it and the body's pose. */
export class Outline {
    /** In the body's frame. Replaced, never edited. */
    points: readonly Vector[] = [];
    vertices: Vertex[] = [];
    readonly bounds = Bounds.create();
    readonly axes: Vector[] = [];
    private localAxes: readonly Vector[] | null = null;

    constructor(private readonly owner: BodyState) {}

    setPoints(points: readonly Vector[]): void {
        this.points = points;
        this.localAxes = null;
        this.owner.mark(Change.Geometry);
    }

    /** Takes the polygon from points in the world, for a body at `origin`. */
    adopt(vertices: readonly Vector[], origin: Vector): void {
        const point = ({ x, y }: Vector): Vector => ({
            x: finite(x, "a vertex's x") - origin.x,
            y: finite(y, "a vertex's y") - origin.y,
        });
        this.setPoints(vertices.map((vertex) => Vector.rotate(point(vertex), -this.owner.angle)));
    }

    /** Brings the vertices and the bounds up to date. */
    place(): this {
        const { points, vertices, owner } = this;
        if (vertices.length !== points.length) {
            this.resize();
        }
        const cos = Math.cos(owner.angle);
        const sin = Math.sin(owner.angle);
        for (let i = 0; i < points.length; i++) {
            const { x, y } = points[i];
            vertices[i].x = owner.x + (cos * x - sin * y);
            vertices[i].y = owner.y + (sin * x + cos * y);
        }
        Bounds.update(this.bounds, vertices, { x: owner.root.velocityX, y: owner.root.velocityY });
        return this;
    }

    /** Whether the vertices are no longer as place() left them. */
    wasEdited(): boolean {
        const { points, vertices, owner } = this;
        const cos = Math.cos(owner.angle);
        const sin = Math.sin(owner.angle);
        let edited = vertices.length !== points.length;
        for (let i = 0; i < points.length && !edited; i++) {
            const { x, y } = points[i];
            edited = vertices[i].x !== owner.x + (cos * x - sin * y) || vertices[i].y !== owner.y + (sin * x + cos * y);
        }
        return edited;
    }

    turnAxes(): void {
        this.localAxes ??= Axes.fromVertices(this.points);
        this.axes.length = this.localAxes.length;
        this.localAxes.forEach((axis, i) => (this.axes[i] = Vector.rotate(axis, this.owner.angle, this.axes[i])));
    }

    private resize(): void {
        const { points, vertices, owner } = this;
        vertices.length = Math.min(vertices.length, points.length);
        while (vertices.length < points.length) {
            vertices.push({ x: 0, y: 0, index: vertices.length, body: owner.body, isInternal: false });
        }
    }
}
