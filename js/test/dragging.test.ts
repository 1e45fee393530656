// Bodies that the mouse or a soft constraint pulls against walls and rods. Matter 0.20 gives the expected values.
import type Carom from "carom/matter";
import { type Api, engineWith, family, run } from "./support";

/** Its button is down, at the origin. */
function holdMouse(api: Api, engine: Carom.Engine, stiffness: number): Carom.Mouse {
    const mouse = api.Mouse.create({ addEventListener: () => undefined, getAttribute: () => null } as never);
    api.Composite.add(engine.world, api.MouseConstraint.create(engine, { mouse, constraint: { stiffness } }));
    mouse.button = 0;
    return mouse;
}

family("a bouncy body that the mouse drags against a wall stays against it", 0, 0.5, (api, random) => {
    const options = { restitution: Math.min(random(0.7, 1.1), 1), inertia: Infinity };
    const body =
        random(0, 1) < 0.5 ? api.Bodies.circle(0, 0, 25, options) : api.Bodies.rectangle(0, 0, 50, 50, options);
    const engine = engineWith(api, body, api.Bodies.rectangle(600, 0, 800, 2000, { isStatic: true }));
    const mouse = holdMouse(api, engine, random(0.1, 1));
    const [speed, flush, beyond] = [random(4, 12), 175, random(40, 120)];
    let gap = 0;
    run(api, engine, 120, (step) => {
        mouse.position.x = Math.min(step * speed, flush + beyond);
        gap = step > 90 ? Math.max(gap, flush - body.position.x) : 0;
    });
    return gap;
});

family("a bob on a soft string bounces as far back from a wall", 0.1, 0, (api, random) => {
    const bob = api.Bodies.circle(-200, 0, 20, { restitution: random(0.6, 1), inertia: Infinity });
    const wall = api.Bodies.rectangle(random(90, 150), 200, 200, 900, { isStatic: true });
    const string = api.Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: bob, stiffness: random(0.01, 0.3) });
    let farthest = 0;
    run(api, engineWith(api, bob, wall, string), 110, (step) => {
        farthest = step > 60 ? Math.min(farthest, bob.position.x) : 0;
    });
    return farthest;
});

family("a bob that the mouse pulls beyond the reach of its rod points at the mouse", 0, 0.01, (api, random) => {
    const [bob, anchor] = [api.Bodies.circle(0, 0, 15), { x: 0, y: -random(40, 150) }];
    const engine = engineWith(api, bob, api.Constraint.create({ pointA: anchor, bodyB: bob }));
    const mouse = holdMouse(api, engine, random(0.3, 1));
    const [x, y] = [random(100, 400), random(100, 300)];
    run(api, engine, 120, (step) => {
        Object.assign(mouse.position, api.Vector.mult({ x, y }, Math.min(step / 40, 1)));
    });
    return api.Vector.angle(anchor, bob.position);
});
