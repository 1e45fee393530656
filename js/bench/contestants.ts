// Each engine with its own defaults, 60 steps a second, and sleeping off.
import RAPIER from "@dimforge/rapier2d-simd-compat";
import Carom from "carom/matter";
import { createRequire } from "node:module";
import type { Item, Shape } from "./scenes";

export interface Run {
    /** Takes a step, reads the position of every moving body, and returns their mean height. */
    step(): number;
    free?(): void;
}

export type Contestant = (items: readonly Item[]) => Run;

/** The same program serves for carom and for Matter. */
function withMatterApi({ Bodies, Composite, Engine }: typeof Carom): Contestant {
    const create = ({ x, y, shape, fixed }: Item): Carom.Body => {
        if ("box" in shape) {
            return Bodies.rectangle(x, y, ...shape.box, { isStatic: fixed ?? false });
        }
        return "circle" in shape ? Bodies.circle(x, y, shape.circle) : Bodies.polygon(x, y, shape.sides, shape.radius);
    };
    return (items) => {
        const engine = Engine.create();
        const bodies = items.map(create);
        const moving = bodies.filter((body) => !body.isStatic);
        Composite.add(engine.world, bodies);
        return {
            step() {
                Engine.update(engine, 1000 / 60);
                return meanHeight(moving, (body) => body.position);
            },
        };
    };
}

function meanHeight<Body>(bodies: readonly Body[], position: (body: Body) => Carom.Vector): number {
    let sum = 0;
    for (const body of bodies) {
        const { x, y } = position(body);
        sum -= Number.isFinite(x) ? y : NaN;
    }
    return sum / bodies.length;
}

const PIXELS_PER_METER = 100;

function rapierCollider(shape: Shape): RAPIER.ColliderDesc {
    if ("box" in shape) {
        return RAPIER.ColliderDesc.cuboid(shape.box[0] / 2 / PIXELS_PER_METER, shape.box[1] / 2 / PIXELS_PER_METER);
    }
    if ("circle" in shape) {
        return RAPIER.ColliderDesc.ball(shape.circle / PIXELS_PER_METER);
    }
    const corners = Carom.Bodies.polygon(0, 0, shape.sides, shape.radius).vertices.flatMap(({ x, y }) => [x, y]);
    return new RAPIER.ColliderDesc(
        new RAPIER.ConvexPolygon(
            Float32Array.from(corners, (value) => value / PIXELS_PER_METER),
            false,
        ),
    );
}

/** In metres, as Rapier advises, with Matter's gravity and air drag. */
const rapier: Contestant = (items) => {
    const world = new RAPIER.World({ x: 0, y: 1000 / PIXELS_PER_METER });
    const bodies = items.map(({ x, y, shape, fixed }) => {
        const kind = fixed ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
        const placed = kind.setTranslation(x / PIXELS_PER_METER, y / PIXELS_PER_METER);
        const body = world.createRigidBody(placed.setCanSleep(false).setLinearDamping(0.6).setAngularDamping(0.6));
        world.createCollider(rapierCollider(shape), body);
        return body;
    });
    const moving = bodies.filter((body) => body.isDynamic());
    return {
        step() {
            world.step();
            return meanHeight(moving, (body) => body.translation()) * PIXELS_PER_METER;
        },
        free() {
            world.free();
        },
    };
};

export async function loadContestants(): Promise<Record<"carom" | "Matter" | "Rapier", Contestant>> {
    await RAPIER.init();
    return {
        carom: withMatterApi(Carom),
        Matter: withMatterApi(createRequire(__filename)("matter-js") as typeof Carom),
        Rapier: rapier,
    };
}
