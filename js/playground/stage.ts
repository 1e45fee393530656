import type * as Api from "carom/matter";

/** The page loads the script-tag build, as a user's page would. */
export const Matter = (globalThis as unknown as { Matter: typeof Api }).Matter;

const { Bodies, Composite, Events } = Matter;

export const WIDTH = 800;
export const HEIGHT = 560;

const COLORS = ["#7b809c", "#f5a04a", "#57b4f2", "#ef6a7a", "#79d49a", "#c79bf2"];

export interface Layer {
    readonly name: string;
    readonly color: string;
    readonly category: number;
    mask: number;
}

/** What a demo builds on: a world with walls all round, in which every body is on a named layer. */
export class Stage {
    readonly engine = Matter.Engine.create();
    readonly layers: Layer[] = [];

    constructor() {
        const wall = (x: number, y: number, width: number, height: number): Api.Body =>
            Bodies.rectangle(x, y, width, height, { isStatic: true });
        this.add(
            "walls",
            wall(WIDTH / 2, HEIGHT + 30, WIDTH + 200, 100),
            wall(WIDTH / 2, -50, WIDTH + 200, 100),
            wall(-40, HEIGHT / 2, 100, HEIGHT + 200),
            wall(WIDTH + 40, HEIGHT / 2, 100, HEIGHT + 200),
        );
    }

    layer(name: string): Layer {
        const index = this.layers.length;
        return (
            this.layers.find((layer) => layer.name === name) ??
            (this.layers[index] = { name, color: COLORS[index], category: 1 << index, mask: -1 })
        );
    }

    /** Puts bodies on a layer, and returns the first. */
    add(layerName: string, ...bodies: Api.Body[]): Api.Body {
        const { category, mask, color } = this.layer(layerName);
        for (const body of bodies) {
            Object.assign(body.collisionFilter, { category, mask });
            for (const part of body.parts) {
                Object.assign(part.render, { fillStyle: color, strokeStyle: "#14151f", lineWidth: 2, opacity: 0.9 });
            }
        }
        Composite.add(this.engine.world, bodies);
        return bodies[0];
    }

    join(...links: (Api.Joint | Api.Constraint)[]): void {
        Composite.add(this.engine.world, links);
    }

    /** Runs an action before every `steps`-th step. */
    every(steps: number, action: (count: number) => void): void {
        let taken = 0;
        Events.on(this.engine, "beforeUpdate", () => {
            if (taken++ % steps === 0) {
                action((taken - 1) / steps);
            }
        });
    }

    /** Whether a group that all the bodies of both layers share makes them collide, or pass. It outranks the masks. */
    groupVerdict(a: Layer, b: Layer): boolean | undefined {
        const filters = Composite.allBodies(this.engine.world).map(({ collisionFilter }) => collisionFilter);
        const [first, second] = [a, b].map((layer) =>
            filters.filter(({ category }) => category === layer.category).map(({ group }) => group),
        );
        const shared = first[0] && second.length > 0 && [...first, ...second].every((group) => group === first[0]);
        return shared ? first[0] > 0 : undefined;
    }

    setColliding(a: Layer, b: Layer, colliding: boolean): void {
        a.mask = colliding ? a.mask | b.category : a.mask & ~b.category;
        b.mask = colliding ? b.mask | a.category : b.mask & ~a.category;
        for (const { collisionFilter } of Composite.allBodies(this.engine.world)) {
            collisionFilter.mask =
                [a, b].find(({ category }) => category === collisionFilter.category)?.mask ?? collisionFilter.mask;
        }
    }
}
