import { merge } from "../core/common";
import type { AnyFunction } from "../core/loose";
import { sizeOf } from "../geometry/bounds";
import { Vector } from "../geometry/vector";
import { Bodies } from "./bodies";
import { Body } from "./body";
import type { IBodyDefinition } from "./body-types";
import { Composite } from "./composite";
import { Constraint, type IConstraintDefinition } from "./constraint";

/** Builds a body at a point, or leaves the place empty. */
type Builder = (
    x: number,
    y: number,
    column: number,
    row: number,
    lastBody: Body | undefined,
    index: number,
) => Body | null | undefined;

function connect(composite: Composite, ends: IConstraintDefinition, options?: IConstraintDefinition): void {
    Composite.addConstraint(composite, Constraint.create(merge(ends, options)));
}

export type Composites = object;

export const Composites = {
    /** Fills rows from the top left, putting the corner of each body's bounds where it was built. */
    stack(
        x: number,
        y: number,
        columns: number,
        rows: number,
        columnGap: number,
        rowGap: number,
        builder: Builder | AnyFunction,
    ): Composite {
        const build = builder as Builder;
        const stack = Composite.create({ label: "Stack" });
        for (let row = 0, top = y; row < rows; row++) {
            let height = 0;
            for (let column = 0, left = x; column < columns; column++, left += columnGap) {
                const body = build(left, top, column, row, stack.bodies.at(-1), stack.bodies.length);
                if (body) {
                    const size = sizeOf(body.bounds);
                    Body.translate(body, Vector.mult(size, 0.5));
                    Composite.addBody(stack, body);
                    height = Math.max(height, size.y);
                    left = body.bounds.max.x;
                }
            }
            top += height + rowGap;
        }
        return stack;
    },

    /** A stack whose rows grow by one body at each end. Each body is placed by the width of the one before. */
    pyramid(
        x: number,
        y: number,
        columns: number,
        rows: number,
        columnGap: number,
        rowGap: number,
        builder: Builder | AnyFunction,
    ): Composite {
        const build = builder as Builder;
        const lastRow = Math.min(rows, Math.ceil(columns / 2));
        return Composites.stack(x, y, columns, rows, columnGap, rowGap, (_, top, column, row, lastBody, index) => {
            const inset = lastRow - row;
            if (inset < 0 || column < inset || column > columns - 1 - inset) {
                return undefined;
            }
            const width = lastBody ? sizeOf(lastBody.bounds).x : 0;
            if (lastBody && index === 1) {
                // The first body was built before any width was known.
                Body.translate(lastBody, { x: (columns % 2 === 1 ? column + 1 : column - 1) * width, y: 0 });
            }
            return build(x + column * width + column * columnGap, top, column, inset, lastBody, index);
        });
    },

    /** Joins each body to the next. The offsets are fractions of each body's width and height. */
    chain(
        composite: Composite,
        xOffsetA: number,
        yOffsetA: number,
        xOffsetB: number,
        yOffsetB: number,
        options?: IConstraintDefinition,
    ): Composite {
        const point = (body: Body, x: number, y: number): Vector => {
            const size = sizeOf(body.bounds);
            return { x: size.x * x, y: size.y * y };
        };
        composite.bodies.slice(1).forEach((bodyB, i) => {
            const bodyA = composite.bodies[i];
            connect(
                composite,
                { bodyA, bodyB, pointA: point(bodyA, xOffsetA, yOffsetA), pointB: point(bodyB, xOffsetB, yOffsetB) },
                options,
            );
        });
        composite.label += " Chain";
        return composite;
    },

    /** Joins the neighbours of a grid of bodies. */
    mesh(
        composite: Composite,
        columns: number,
        rows: number,
        crossBrace: boolean,
        options?: IConstraintDefinition,
    ): Composite {
        const join = (column: number, row: number, across: number, up: number): void => {
            if (column + across >= 0 && column + across < columns && row >= up) {
                const bodyA = composite.bodies[(row - up) * columns + column + across];
                connect(composite, { bodyA, bodyB: composite.bodies[row * columns + column] }, options);
            }
        };
        for (let row = 0; row < rows; row++) {
            for (let column = 0; column < columns; column++) {
                join(column, row, -1, 0);
            }
            for (let column = 0; column < columns; column++) {
                for (const across of crossBrace ? [0, -1, 1] : [0]) {
                    join(column, row, across, 1);
                }
            }
        }
        composite.label += " Mesh";
        return composite;
    },

    softBody(
        x: number,
        y: number,
        columns: number,
        rows: number,
        columnGap: number,
        rowGap: number,
        crossBrace: boolean,
        particleRadius: number,
        particleOptions?: IBodyDefinition,
        constraintOptions?: IConstraintDefinition,
    ): Composite {
        const particle = merge({ inertia: Infinity }, particleOptions);
        const link = merge<IConstraintDefinition>(
            { stiffness: 0.2, render: { type: "line", anchors: false } },
            constraintOptions,
        );
        const grid = Composites.stack(x, y, columns, rows, columnGap, rowGap, (left, top) =>
            Bodies.circle(left, top, particleRadius, particle),
        );
        return Object.assign(Composites.mesh(grid, columns, rows, crossBrace, link), { label: "Soft Body" });
    },

    newtonsCradle(x: number, y: number, count: number, radius: number, length: number): Composite {
        const cradle = Composite.create({ label: "Newtons Cradle" });
        const elastic = { inertia: Infinity, restitution: 1, friction: 0, frictionAir: 0.0001 };
        for (let i = 0; i < count; i++) {
            const hook = { x: x + i * radius * 2.01, y };
            const ball = Bodies.circle(hook.x, y + length, radius, elastic);
            connect(Composite.addBody(cradle, ball), { pointA: hook, bodyB: ball });
        }
        return cradle;
    },

    car(x: number, y: number, width: number, height: number, wheelRadius: number): Composite {
        const collisionFilter = { group: Body.nextGroup(true) };
        const car = Composite.create({ label: "Car" });
        const chassis = Bodies.rectangle(x, y, width, height, {
            collisionFilter,
            chamfer: { radius: height / 2 },
            density: 0.0002,
        });
        Composite.addBody(car, chassis);
        for (const axle of [20 - width / 2, width / 2 - 20]) {
            const wheel = Bodies.circle(x + axle, y, wheelRadius, { collisionFilter, friction: 0.8 });
            connect(Composite.addBody(car, wheel), {
                bodyA: wheel,
                bodyB: chassis,
                pointB: { x: axle, y: 0 },
                length: 0,
                stiffness: 1,
            });
        }
        return car;
    },
};
