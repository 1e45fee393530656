import { Common, type Decomposer, merge } from "../core/common";
import { finite } from "../core/errors";
import { Bounds } from "../geometry/bounds";
import { decompose, simplify } from "../geometry/decompose";
import { Vector } from "../geometry/vector";
import { around, type Vertex, Vertices } from "../geometry/vertices";
import { Body } from "./body";
import type { IBodyDefinition } from "./body-types";

type Options = IBodyDefinition | null | undefined;

function build(label: string, x: number, y: number, outline: Vector[], options: Options): Body {
    const chamfer = options?.chamfer;
    const vertices = chamfer
        ? Vertices.chamfer(outline, chamfer.radius, chamfer.quality, chamfer.qualityMin, chamfer.qualityMax)
        : outline;
    if (chamfer) {
        delete options.chamfer; // As in Matter: options that are used again give square corners.
    }
    const position = { x: finite(x, `${label}: x`), y: finite(y, `${label}: y`) };
    return Body.create(merge({ label, position, vertices }, options));
}

function points(...pairs: [number, number][]): Vector[] {
    return pairs.map(([x, y]) => ({ x, y }));
}

function splitWith(
    library: Decomposer,
    outline: readonly Vector[],
    minimumGap: number | false,
    minimumTurn: number | false,
): Vector[][] {
    const polygon = outline.map(({ x, y }) => [x, y]);
    library.makeCCW(polygon);
    if (minimumTurn !== false) {
        library.removeCollinearPoints(polygon, minimumTurn);
    }
    if (minimumGap !== false) {
        library.removeDuplicatePoints?.(polygon, minimumGap);
    }
    return library.quickDecomp(polygon).map((piece) => piece.map(([x, y]) => ({ x, y })));
}

function flagSharedEdges(a: Vertex[], b: Vertex[]): void {
    const meet = (p: Vector, q: Vector): boolean => Vector.magnitudeSquared(Vector.sub(p, q)) < 5;
    a.forEach((start, i) => {
        b.forEach((other, j) => {
            if (meet(start, around(b, j + 1)) && meet(around(a, i + 1), other)) {
                start.isInternal = other.isInternal = true;
            }
        });
    });
}

function flagInternalEdges(parts: readonly Body[]): void {
    parts.forEach((a, i) => {
        for (const b of parts.slice(i + 1).filter(({ bounds }) => Bounds.overlaps(a.bounds, bounds))) {
            flagSharedEdges(a.vertices, b.vertices);
        }
    });
}

export type Bodies = object;

export const Bodies = {
    rectangle(x: number, y: number, width: number, height: number, options?: IBodyDefinition): Body {
        const right = finite(width, "Bodies.rectangle: the width");
        const bottom = finite(height, "Bodies.rectangle: the height");
        return build("Rectangle Body", x, y, points([0, 0], [right, 0], [right, bottom], [0, bottom]), options);
    },

    /** `slope` is the part of the width that the top lacks. From 1 up it is a triangle. */
    trapezoid(x: number, y: number, width: number, height: number, slope: number, options?: IBodyDefinition): Body {
        const inset = (width * slope) / 2;
        const top = slope < 1 ? points([inset, -height], [width - inset, -height]) : points([width - inset, -height]);
        return build("Trapezoid Body", x, y, [{ x: 0, y: 0 }, ...top, { x: width, y: 0 }], options);
    },

    /** It has the vertices and the mass of Matter's polygon of 10 to 26 sides, and collides as a true circle. */
    circle(x: number, y: number, radius: number, options?: IBodyDefinition, maxSides?: number): Body {
        const sides = Math.ceil(Math.max(10, Math.min(maxSides || 25, finite(radius, "Bodies.circle: the radius"))));
        return Bodies.polygon(
            x,
            y,
            sides + (sides % 2),
            radius,
            merge({ label: "Circle Body", circleRadius: radius }, options),
        );
    },

    /** With fewer than three sides it is a circle. */
    polygon(x: number, y: number, sides: number, radius: number, options?: IBodyDefinition): Body {
        if (finite(sides, "Bodies.polygon: the number of sides") < 3) {
            return Bodies.circle(x, y, radius, options);
        }
        const turn = (2 * Math.PI) / sides;
        const thousandths = 1000 * finite(radius, "Bodies.polygon: the radius");
        const along = (part: number): number => (Math.sign(part) * Math.round(Math.abs(part) * thousandths)) / 1000;
        const outline: Vector[] = [];
        for (let i = 0; i < sides; i++) {
            const angle = turn / 2 + i * turn;
            outline.push({ x: along(Math.cos(angle)), y: along(Math.sin(angle)) });
        }
        return build("Polygon Body", x, y, outline, options);
    },

    /** One outline or several, convex or not. Concave ones become compounds. As in Matter, no area gives no body. */
    fromVertices(
        x: number,
        y: number,
        vertexSets: readonly Vector[] | readonly (readonly Vector[])[],
        options?: IBodyDefinition | null,
        flagInternal = false,
        removeCollinear: number | false = 0.01,
        minimumArea = 10,
        removeDuplicatePoints: number | false = 0.01,
    ): Body {
        const library = Common.getDecomp();
        const outlines = (Array.isArray(vertexSets[0]) ? vertexSets : [vertexSets]) as (readonly Vector[])[];
        const pieces = outlines.flatMap((outline) => {
            if (Vertices.isConvex(outline)) {
                return [{ position: { x, y }, vertices: Vertices.clockwiseSort([...outline]) }];
            }
            const split = library?.quickDecomp
                ? splitWith(library, outline, removeDuplicatePoints, removeCollinear)
                : decompose(simplify(outline, Number(removeDuplicatePoints), Number(removeCollinear)));
            const kept = split.filter((piece) => Vertices.area(piece) >= Math.max(minimumArea, Number.MIN_VALUE));
            return kept.map((vertices) => ({ position: Vertices.centre(vertices), vertices }));
        });
        if (pieces.length === 0) {
            Common.warnOnce(`Bodies.fromVertices: an outline has no part with an area of ${minimumArea} or more`);
            return undefined as unknown as Body;
        }
        const upright = { ...options, angle: 0 };
        const parts = pieces.map((piece) => Body.create(merge(piece, upright)));
        if (flagInternal) {
            flagInternalEdges(parts);
        }
        const body = parts.length > 1 ? Body.create(merge({ parts }, upright)) : parts[0];
        Body.setPosition(body, options?.position ?? { x, y });
        Body.setAngle(body, options?.angle ?? 0);
        return body;
    },
};
