// The same program serves for carom and for Matter.
import Carom from "carom/matter";
import type { Stage } from "./contestant";
import type { Item } from "./scenes";

export function bodyFor({ x, y, shape, fixed = false, restitution = 0 }: Item, { Bodies } = Carom): Carom.Body {
    const options = { isStatic: fixed, restitution };
    if ("box" in shape) {
        return Bodies.rectangle(x, y, ...shape.box, options);
    }
    return "circle" in shape
        ? Bodies.circle(x, y, shape.circle, options)
        : Bodies.polygon(x, y, shape.sides, shape.radius, options);
}

/** About the body's centre. */
export function outlineOf(item: Item): Carom.Vector[] {
    return bodyFor({ ...item, x: 0, y: 0 }).vertices;
}

export function matterStage(
    api: typeof Carom,
    heard: (() => void) | null,
): Stage<Carom.Body> & { engine: Carom.Engine } {
    const { Composite, Constraint, Engine, Events, Query } = api;
    const engine = Engine.create();
    for (const name of heard ? (["collisionStart", "collisionActive", "collisionEnd"] as const) : []) {
        Events.on(engine, name, ({ pairs }) => {
            for (const { bodyA, bodyB } of pairs) {
                if (bodyA.id !== bodyB.id) {
                    heard?.();
                }
            }
        });
    }
    return {
        engine,
        add(item) {
            const body = bodyFor(item, api);
            Composite.add(engine.world, body);
            return body;
        },
        remove: (body) => Composite.remove(engine.world, body),
        join: (bodyA, bodyB, length) => Composite.add(engine.world, Constraint.create({ bodyA, bodyB, length })),
        step: () => Engine.update(engine, 1000 / 60),
        position: (body) => body.position,
        sumOfVertices({ vertices }) {
            let sum = 0;
            for (const { x, y } of vertices) {
                sum += x + y;
            }
            return sum;
        },
        hits: (from, to) => Query.ray(Composite.allBodies(engine.world), from, to).length > 0,
    };
}
