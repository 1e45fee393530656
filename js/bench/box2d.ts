// Box2D 3 in WebAssembly, with SIMD and one thread. In metres, with Matter's gravity and air drag.
import type createBox2D from "box2d3-wasm";
import type Carom from "carom/matter";
import { type Contestant, PIXELS_PER_METER, type Stage, sumOfPlaced } from "./contestant";
import { outlineOf } from "./matter-api";
import type { Item } from "./scenes";

type Box2D = Awaited<ReturnType<typeof createBox2D>>;
type BodyId = ReturnType<Box2D["b2CreateBody"]>;

interface Body {
    id: BodyId;
    outline: Carom.Vector[];
}

/** The objects that the binding hands out are not collected. */
function using<Handle extends { delete(): void }, T>(handle: Handle, use: (handle: Handle) => T): T {
    const result = use(handle);
    handle.delete();
    return result;
}

function addShape(b2: Box2D, id: BodyId, item: Item, outline: Carom.Vector[], events: boolean): void {
    const { shape } = item;
    using(b2.b2DefaultShapeDef(), (def) => {
        def.enableContactEvents = events;
        def.material.restitution = item.restitution ?? 0;
        if ("circle" in shape) {
            using(new b2.b2Circle(), (circle) =>
                b2.b2CreateCircleShape(id, def, Object.assign(circle, { radius: shape.circle / PIXELS_PER_METER })),
            );
        } else {
            const corners = outline.map(({ x, y }) => new b2.b2Vec2(x / PIXELS_PER_METER, y / PIXELS_PER_METER));
            using(b2.b2ComputeHull(corners), (hull) =>
                using(b2.b2MakePolygon(hull, 0), (polygon) => b2.b2CreatePolygonShape(id, def, polygon)),
            );
            corners.forEach((corner) => {
                corner.delete();
            });
        }
    });
}

function stage(b2: Box2D, heard: (() => void) | null): Stage<Body> {
    const world = using(b2.b2DefaultWorldDef(), (def) => {
        def.gravity.Set(0, 1000 / PIXELS_PER_METER);
        def.enableSleep = false;
        return b2.b2CreateWorld(def);
    });
    const [origin, along, filter] = [new b2.b2Vec2(), new b2.b2Vec2(), b2.b2DefaultQueryFilter()];
    const position = ({ id }: Body): Carom.Vector =>
        using(b2.b2Body_GetPosition(id), ({ x, y }) => ({ x: x * PIXELS_PER_METER, y: y * PIXELS_PER_METER }));
    return {
        add(item) {
            const id = using(b2.b2DefaultBodyDef(), (def) => {
                def.type = item.fixed ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
                def.position.Set(item.x / PIXELS_PER_METER, item.y / PIXELS_PER_METER);
                def.linearDamping = def.angularDamping = 0.6;
                return b2.b2CreateBody(world, def);
            });
            const outline = outlineOf(item);
            addShape(b2, id, item, outline, heard !== null);
            return { id, outline };
        },
        remove({ id }) {
            b2.b2DestroyBody(id);
        },
        join: (a, b, length) =>
            using(b2.b2DefaultDistanceJointDef(), (def) => {
                Object.assign(def.base, { bodyIdA: a.id, bodyIdB: b.id, collideConnected: true });
                def.length = length / PIXELS_PER_METER;
                return b2.b2CreateDistanceJoint(world, def);
            }),
        step() {
            b2.b2World_Step(world, 1 / 60, 4);
            if (heard) {
                using(b2.b2World_GetContactEvents(world), (events) => {
                    for (let i = events.beginCount; i-- > 0;) {
                        using(events.GetBeginEvent(i), heard);
                    }
                    for (let i = events.endCount; i-- > 0;) {
                        events.GetEndEvent(i);
                        heard();
                    }
                });
            }
        },
        position,
        sumOfVertices: (body) =>
            using(b2.b2Body_GetRotation(body.id), ({ c, s }) => sumOfPlaced(body.outline, position(body), c, s)),
        hits(from, to) {
            origin.Set(from.x / PIXELS_PER_METER, from.y / PIXELS_PER_METER);
            along.Set((to.x - from.x) / PIXELS_PER_METER, (to.y - from.y) / PIXELS_PER_METER);
            return using(b2.b2World_CastRayClosest(world, origin, along, filter), ({ hit }) => hit);
        },
        free() {
            b2.b2DestroyWorld(world);
        },
    };
}

export async function loadBox2D(): Promise<Contestant> {
    const b2 = await (await import("box2d3-wasm")).default();
    return (heard) => stage(b2, heard);
}
