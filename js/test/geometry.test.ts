// What is built and computed without stepping must be what Matter builds and computes.
import Carom from "carom/matter";
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Api, assertAlike, assertNear, assertSameOnBoth, onBoth, Peer } from "./support";

const { Bodies, Common, Svg, Vector, Vertices } = Carom;

const points = (list: readonly Carom.Vector[]): number[][] => list.map(({ x, y }) => [x, y]);

function describeBody(body: Carom.Body): object {
    const {
        id,
        label,
        position,
        angle,
        area,
        mass,
        inverseMass,
        inertia,
        density,
        bounds,
        friction,
        restitution,
        render,
    } = body;
    const parts = body.parts.slice(1).map((part) => [part.position, points(part.vertices)]);
    const shape = { vertices: points(body.vertices), axes: body.axes.length, parts, radius: body.circleRadius || 0 };
    return {
        id,
        label,
        position,
        angle,
        area,
        mass,
        inverseMass,
        inertia,
        density,
        bounds,
        friction,
        restitution,
        render,
        ...shape,
    };
}

function cross({ Bodies, Body }: Api): Carom.Body {
    return Body.create({
        parts: [Bodies.rectangle(100, 100, 80, 20), Bodies.circle(150, 120, 20, { density: 0.004 })],
    });
}

const FACTORIES: Record<string, (api: Api) => Carom.Body> = {
    "a default body": ({ Body }) => Body.create({}),
    "a turned, dense rectangle": ({ Bodies }) => Bodies.rectangle(10, 20, 60, 30, { density: 0.004, angle: 0.5 }),
    "a given mass": ({ Bodies }) => Bodies.circle(10, 20, 12, { mass: 5 }),
    "a given mass and inertia": ({ Bodies }) => Bodies.rectangle(10, 20, 60, 30, { mass: 7, inertia: 900 }),
    "a static body": ({ Bodies }) => Bodies.rectangle(1, 2, 30, 40, { isStatic: true, friction: 0.3, restitution: 1 }),
    "a chamfered rectangle": ({ Bodies }) => Bodies.rectangle(0, 0, 100, 50, { chamfer: { radius: [20, 0, 5] } }),
    "a chamfered pentagon": ({ Bodies }) => Bodies.polygon(5, 5, 5, 60, { chamfer: { radius: 12, quality: 3 } }),
    "a trapezoid": ({ Bodies }) => Bodies.trapezoid(3, 4, 80, 40, 0.5),
    "a triangle": ({ Bodies }) => Bodies.polygon(0, 0, 3, 30),
    "a small circle": ({ Bodies }) => Bodies.circle(0, 0, 5),
    "a circle of odd radius": ({ Bodies }) => Bodies.circle(10, 20, 14.5),
    "a polygon of two sides": ({ Bodies }) => Bodies.polygon(0, 0, 2, 50),
    "a convex outline": ({ Bodies, Vertices }) =>
        Bodies.fromVertices(50, 60, Vertices.fromPath("0 0 10 50 70 40 60 -5")),
    "a compound": cross,
};

for (const [name, create] of Object.entries(FACTORIES)) {
    test(`${name} is Matter's`, () => {
        assertSameOnBoth((api) => describeBody(create(api)));
    });
}

const EDITS: Record<string, (api: Api, body: Carom.Body) => unknown> = {
    setPosition: ({ Body }, body) => {
        Body.setPosition(body, { x: -7, y: 31 });
    },
    "rotate about a point": ({ Body }, body) => {
        Body.rotate(body, 0.7, { x: 5, y: 5 });
    },
    setDensity: ({ Body }, body) => {
        Body.setDensity(body, 0.02);
    },
    setCentre: ({ Body }, body) => {
        Body.setCentre(body, { x: 4, y: -3 }, true);
    },
    "setStatic and back": ({ Body }, body) => {
        Body.setStatic(body, true);
        Body.setStatic(body, false);
    },
    set: ({ Body }, body) => {
        Body.set(body, { mass: 3, angle: 1, friction: 0.7, position: { x: 1, y: 1 } });
    },
};

for (const [name, edit] of Object.entries(EDITS)) {
    test(`${name} changes a body and a compound as in Matter`, () => {
        for (const create of [FACTORIES["a turned, dense rectangle"], cross]) {
            assertSameOnBoth((api) => {
                const body = create(api);
                edit(api, body);
                return describeBody(body);
            });
        }
    });
}

test("scale and setVertices reshape a turned body as in Matter", () => {
    assertSameOnBoth((api) => {
        const body = FACTORIES["a turned, dense rectangle"](api);
        api.Body.scale(body, 2, 0.5);
        const scaled = structuredClone(describeBody(body));
        api.Body.setVertices(body, api.Vertices.fromPath("0 0 50 0 20 40"));
        return [scaled, describeBody(body)];
    });
});

test("stacks, pyramids, chains and meshes of random bodies are Matter's", () => {
    assertSameOnBoth(({ Bodies, Common, Composite, Composites }) => {
        const shape = (x: number, y: number): Carom.Body =>
            Common.random() < 0.5
                ? Bodies.rectangle(x, y, Common.random(20, 50), Common.random(20, 50))
                : Bodies.polygon(x, y, Math.round(Common.random(1, 8)), Common.random(20, 50));
        const composites = [
            Composites.stack(20, 20, 12, 4, 3, 5, (x, y, column) => (column === 2 ? undefined : shape(x, y))),
            Composites.pyramid(0, 0, 9, 10, 1, 2, shape),
            Composites.pyramid(0, 0, 8, 3, 0, 0, shape),
            Composites.chain(Composites.stack(0, 0, 4, 1, 5, 0, shape), 0.4, 0.1, -0.4, 0, { stiffness: 0.5 }),
            Composites.mesh(Composites.stack(0, 0, 3, 3, 5, 5, shape), 3, 3, true, { damping: 0.1 }),
        ];
        Composite.rotate(composites[1], 0.3, { x: 9, y: 9 });
        Composite.scale(composites[2], 1.5, 1.5, { x: 9, y: 9 });
        return composites.map((composite) => ({
            label: composite.label,
            bounds: Composite.bounds(composite),
            bodies: composite.bodies.map(describeBody),
            constraints: composite.constraints.map((link) => ({
                ...link,
                bodyA: link.bodyA?.id,
                bodyB: link.bodyB?.id,
            })),
        }));
    });
});

test("the functions on vectors, vertices and bounds are Matter's", () => {
    assertSameOnBoth(({ Bounds, Common, Vector, Vertices }) =>
        Array.from({ length: 40 }, () => {
            const cloud = Array.from({ length: 7 }, () =>
                Vector.create(Common.random(-50, 50), Common.random(-50, 50)),
            );
            const [a, b, c] = cloud;
            const hull = Vertices.hull(cloud).map(Vector.clone);
            const bounds = Bounds.create(hull);
            Bounds.shift(bounds, a);
            return structuredClone([
                [
                    Vector.rotateAbout(a, 2, b),
                    Vector.perp(a, true),
                    Vector.angle(a, b),
                    Vector.normalise(a),
                    Vector.cross3(a, b, c),
                ],
                [
                    hull,
                    Vertices.centre(hull),
                    Vertices.inertia(hull, 2),
                    Vertices.area(cloud, true),
                    Vertices.isConvex(cloud),
                ],
                [
                    Vertices.contains(hull, Vector.mult(a, 0.9)),
                    Vertices.clockwiseSort([...cloud]),
                    bounds,
                    Bounds.contains(bounds, b),
                ],
                [Vertices.scale(cloud.map(Vector.clone), 2, 3, c), Common.shuffle([1, 2, 3, 4])],
            ]);
        }),
    );
});

test("carom has every public function of Matter", () => {
    const missing = Object.entries(Peer).flatMap(([module, members]: [string, unknown]) =>
        Object.entries(typeof members === "object" && members ? members : {})
            .filter(([name, value]) => typeof value === "function" && !name.startsWith("_"))
            .map(([name]) => `${module}.${name}`)
            .filter((path) => typeof Common.get(Carom, path) !== "function"),
    );
    assert.deepEqual(missing, []);
});

test("queries on bodies that are in no world agree with Matter's", () => {
    const [actual, expected] = onBoth(({ Bodies, Collision, Common, Detector, Query }) => {
        const place = (): Carom.Vector => ({ x: Common.random(0, 300), y: Common.random(0, 300) });
        const bodies = Array.from({ length: 40 }, (_, i) =>
            Bodies.polygon(place().x, place().y, 3 + (i % 4), 25, { angle: i }),
        );
        const ids = (list: Carom.Body[]): number[] => list.map(({ id }) => id);
        const detector = Detector.create({ bodies: [...bodies] });
        const probes = Array.from({ length: 30 }, () => [place(), place()]);
        return {
            pairs: Detector.collisions(detector)
                .map(({ bodyA, bodyB }) => `${bodyA.id} ${bodyB.id}`)
                .sort(),
            depths: bodies.map((body) =>
                bodies.map((other) => (body === other ? 0 : (Collision.collides(body, other)?.depth ?? 0))),
            ),
            points: probes.map(([point]) => ids(Query.point(bodies, point))),
            regions: probes.map(([min]) => ids(Query.region(bodies, { min, max: { x: 250, y: 250 } }))),
            rays: probes.map(([from, to], i) =>
                ids(Query.ray(bodies, from, to, i % 2 ? 8 : undefined).map(({ body }) => body)),
            ),
        };
    });
    assert.ok(expected.pairs.length > 10);
    assertAlike(actual, expected, "queries", 1e-3);
});

test("a collision's normal points from B to A, as Matter's does", () => {
    assertSameOnBoth(({ Bodies, Collision }) => {
        const [a, b] = [Bodies.rectangle(0, 0, 40, 40), Bodies.rectangle(36, 8, 40, 40)];
        const { normal, tangent, penetration, bodyA, supportCount } = Collision.collides(b, a) ?? assert.fail();
        return { normal, tangent, penetration, first: bodyA.id, supportCount };
    });
});

test("a concave outline becomes convex parts that cover exactly it", () => {
    Common._seed = 7;
    for (let trial = 0; trial < 60; trial++) {
        const corners = 6 + trial;
        const outline = Array.from({ length: corners }, (_, i) =>
            Vector.rotate({ x: Common.random(30, 150), y: 0 }, (2 * Math.PI * i) / corners),
        );
        const body = Bodies.fromVertices(0, 0, trial % 2 ? outline.reverse() : outline, {}, false, false, 0);
        assert.ok(body.parts.every((part) => Vertices.isConvex(part.vertices)));
        assertNear(body.area, Vertices.area(outline), 1e-6);
        assertNear(body.bounds.min.x, Math.min(...outline.map(({ x }) => x)) - Vertices.centre(outline).x, 1e-6);
    }
});

test("a keyhole outline keeps its hole", () => {
    const frame = Vertices.fromPath("0 0 90 0 90 90 0 90 0 0 30 30 30 60 60 60 60 30 30 30");
    const body = Bodies.fromVertices(0, 0, frame);
    assertNear(body.area, 90 * 90 - 30 * 30, 1e-6);
    assert.deepEqual(Carom.Query.point([body], { x: 0, y: 0 }), []);
});

test("SVG lines give their ends, in every notation", () => {
    assert.deepEqual(points(Svg.pathToVertices("m10,10 20-5h.5e1V40l-5.5.5z")), [
        [10, 10],
        [30, 5],
        [35, 5],
        [35, 40],
        [29.5, 40.5],
    ]);
    assert.equal(Svg.pathToVertices("M0 0H40V30L0 0Z").length, 3, "the first point does not come again");
    assert.throws(() => Svg.pathToVertices("M 0 0 L 5"), /malformed near character 9/);
});

test("SVG arcs and curves are sampled along their length", () => {
    for (const [flags, centreY] of [
        ["01", 40],
        ["11", -40],
        ["00", -40],
        ["10", 40],
    ] as const) {
        const arc = Svg.pathToVertices(`M0 0a50 50 0 ${flags}60 0`, 5);
        arc.forEach(({ x, y }) => {
            assertNear(Math.hypot(x - 30, y - centreY), 50, 1e-6, `the radius with flags ${flags}`);
        });
        assertNear(Vector.magnitude(arc[1]), 5, 0.02);
        assert.equal(arc.length, flags.startsWith("1") ? 51 : 14);
    }
    // The smooth curve mirrors the first, so both lie on parabolas.
    for (const { x, y } of Svg.pathToVertices("M0 0Q50 100 100 0t100 0", 10)) {
        assertNear(y, x <= 100 ? (x * (100 - x)) / 50 : ((x - 100) * (x - 200)) / 50, 1e-6);
    }
});
