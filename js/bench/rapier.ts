// In metres, as Rapier advises, with Matter's gravity and air drag.
import RAPIER from "@dimforge/rapier2d-simd-compat";
import type Carom from "carom/matter";
import { type Contestant, PIXELS_PER_METER, type Stage, sumOfPlaced } from "./contestant";
import { outlineOf } from "./matter-api";
import type { Item } from "./scenes";

interface Body {
    rigid: RAPIER.RigidBody;
    outline: Carom.Vector[];
}

const inMeters = ({ x, y }: Carom.Vector): Carom.Vector => ({ x: x / PIXELS_PER_METER, y: y / PIXELS_PER_METER });

function colliderFor({ shape }: Item, outline: Carom.Vector[]): RAPIER.ColliderDesc {
    if ("box" in shape) {
        return RAPIER.ColliderDesc.cuboid(shape.box[0] / 2 / PIXELS_PER_METER, shape.box[1] / 2 / PIXELS_PER_METER);
    }
    if ("circle" in shape) {
        return RAPIER.ColliderDesc.ball(shape.circle / PIXELS_PER_METER);
    }
    const corners = Float32Array.from(outline.map(inMeters).flatMap(({ x, y }) => [x, y]));
    return new RAPIER.ColliderDesc(new RAPIER.ConvexPolygon(corners, false));
}

function stage(heard: (() => void) | null): Stage<Body> {
    const world = new RAPIER.World({ x: 0, y: 1000 / PIXELS_PER_METER });
    const queue = new RAPIER.EventQueue(true);
    const position = ({ rigid }: Body): Carom.Vector => {
        const { x, y } = rigid.translation();
        return { x: x * PIXELS_PER_METER, y: y * PIXELS_PER_METER };
    };
    return {
        add(item) {
            const { x, y } = inMeters(item);
            const kind = item.fixed ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
            const rigid = world.createRigidBody(
                kind.setTranslation(x, y).setCanSleep(false).setLinearDamping(0.6).setAngularDamping(0.6),
            );
            const outline = outlineOf(item);
            const collider = colliderFor(item, outline).setRestitution(item.restitution ?? 0);
            world.createCollider(
                heard ? collider.setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS) : collider,
                rigid,
            );
            return { rigid, outline };
        },
        remove({ rigid }) {
            world.removeRigidBody(rigid);
        },
        // Its JavaScript has no rod, so this is a rope.
        join(a, b, length) {
            const centre = { x: 0, y: 0 };
            world.createImpulseJoint(
                RAPIER.JointData.rope(length / PIXELS_PER_METER, centre, centre),
                a.rigid,
                b.rigid,
                true,
            );
        },
        step() {
            world.step(heard ? queue : undefined);
            if (heard) {
                queue.drainCollisionEvents(heard);
            }
        },
        position,
        sumOfVertices(body) {
            const angle = body.rigid.rotation();
            return sumOfPlaced(body.outline, position(body), Math.cos(angle), Math.sin(angle));
        },
        hits: (from, to) =>
            world.castRay(new RAPIER.Ray(inMeters(from), inMeters({ x: to.x - from.x, y: to.y - from.y })), 1, true) !==
            null,
        free() {
            queue.free();
            world.free();
        },
    };
}

export async function loadRapier(): Promise<Contestant> {
    await RAPIER.init();
    return stage;
}
