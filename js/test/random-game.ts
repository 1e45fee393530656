// A crowd in a box, changed at random between updates and from every handler. Each frame's changes follow from the
// seed, the frame and the world alone, so any engine that has the same world plays the same game.
import Carom from "carom/matter";
import { type Random, seededRandom, STEP } from "./support";

const { Bodies, Body, Common, Composite, Constraint, Engine, Events, Joint, Sleeping } = Carom;

const IDS_IN_A_FRAME = 10_000;
const COLLISIONS = ["collisionStart", "collisionActive", "collisionEnd"] as const;

export type Collision = (typeof COLLISIONS)[number];

export class RandomGame {
    readonly engine = Engine.create();
    /** What this frame's handlers heard. */
    heard: [Collision, Carom.Pair][] = [];
    private random: Random = seededRandom(1);

    constructor(private readonly seed: number) {
        for (const name of COLLISIONS) {
            Events.on(this.engine, name, ({ pairs }) => {
                for (const pair of pairs) {
                    this.heard.push([name, pair]);
                    if (this.oneIn(name === "collisionActive" ? 60 : 6)) {
                        this.meddle(this.pick([pair.bodyA, pair.bodyB]).parent, pair);
                    }
                }
            });
        }
        Events.on(this.engine, "beforeUpdate beforeSolve afterUpdate", () => {
            if (this.oneIn(3)) {
                this.meddle(this.anybody());
            }
        });
    }

    /** Returns the hash and the events. The first frame builds the box. */
    play(frame: number): string {
        this.random = seededRandom(this.seed * 1_000_003 + frame * 7919);
        this.random(0, 1);
        Common._nextId = (frame + 1) * IDS_IN_A_FRAME;
        this.heard = [];
        if (frame === 0) {
            this.build();
        }
        while (this.loose().length < 25) {
            this.spawn();
        }
        Engine.update(this.engine, this.oneIn(8) ? this.random(2, 40) : STEP);
        this.meddle(this.anybody());
        return [Engine.hash(this.engine), ...this.heard.map(([name, { id }]) => `${name} ${id}`)].join();
    }

    private oneIn(odds: number): boolean {
        return this.random(0, odds) < 1;
    }

    private pick<T>(items: readonly T[]): T {
        return items[Math.floor(this.random(0, items.length))];
    }

    private vector(size: number): Carom.Vector {
        return { x: this.random(-size, size), y: this.random(-size, size) };
    }

    private loose(): Carom.Body[] {
        return Composite.allBodies(this.engine.world).filter(({ label }) => label !== "wall");
    }

    private anybody(): Carom.Body | undefined {
        return this.pick(this.loose());
    }

    private build(): void {
        this.engine.enableSleeping = this.oneIn(2);
        const wall = { isStatic: true, label: "wall" };
        for (const side of [-250, 250]) {
            Composite.add(this.engine.world, Bodies.rectangle(side, 0, 200, 700, wall));
            Composite.add(this.engine.world, Bodies.rectangle(0, side, 700, 200, wall));
        }
        Composite.add(this.engine.world, Composite.create());
    }

    private spawn(): void {
        const { x, y } = this.vector(120);
        const size = (): number => this.random(6, 20);
        const body = this.pick([
            () => Bodies.circle(x, y, size()),
            () => Bodies.rectangle(x, y, 2 * size(), size(), { chamfer: { radius: this.oneIn(4) ? 2 : 0 } }),
            () => Bodies.polygon(x, y, Math.floor(this.random(3, 9)), size()),
            () => {
                const feet = Bodies.circle(x, y + 12, size(), { isSensor: this.oneIn(2) });
                return Body.create({ parts: [Bodies.rectangle(x, y, size(), 24), feet] });
            },
        ])();
        Body.set(body, { restitution: this.oneIn(2) ? 0 : this.random(0, 0.9), isSensor: this.oneIn(12) });
        Body.setVelocity(body, this.vector(this.oneIn(6) ? 60 : 3));
        Composite.add(this.oneIn(3) ? this.engine.world.composites[0] : this.engine.world, body);
    }

    private remove(body: Carom.Body): void {
        const { world } = this.engine;
        for (const link of [...Composite.allConstraints(world), ...Composite.allJoints(world)]) {
            if (link.bodyA === body || link.bodyB === body) {
                Composite.remove(world, link, true);
            }
        }
        Composite.remove(world, body, true);
    }

    private meddle(body: Carom.Body | undefined, pair?: Carom.Pair): void {
        const { world } = this.engine;
        if (!body || !this.loose().includes(body)) {
            return;
        }
        const other = this.anybody();
        const ends = { bodyA: other === body || this.oneIn(4) ? undefined : other, bodyB: body };
        const constraint = this.pick(world.constraints) as Carom.Constraint | undefined;
        const factor = (): number => (body.area > 600 ? this.random(0.6, 1) : this.random(0.9, 1.5));
        this.pick<() => unknown>([
            () => {
                this.remove(body);
            },
            () => {
                this.remove(body);
            },
            () => {
                this.spawn();
            },
            () => Composite.add(Composite.remove(world, body, true), body),
            () => {
                Body.setPosition(body, this.vector(120), this.oneIn(4));
            },
            () => {
                Body.translate(body, this.vector(4), this.oneIn(2));
            },
            () => {
                Body.rotate(body, this.random(-0.3, 0.3));
            },
            () => {
                Body.setVelocity(body, this.vector(20));
            },
            () => {
                Body.setAngularVelocity(body, this.random(-0.4, 0.4));
            },
            () => {
                Body.applyForce(body, body.vertices[0], this.vector(body.isStatic ? 1 : 0.01 * body.mass));
            },
            () => {
                Body.setStatic(body, !body.isStatic && this.oneIn(2));
            },
            () => {
                Body.scale(body, factor(), factor());
            },
            () => {
                Body.setInertia(body, this.oneIn(2) ? Infinity : this.random(100, 3000));
            },
            () => {
                Body.setMass(body, body.isStatic ? Infinity : this.random(0.1, 10));
            },
            () => {
                Sleeping.set(body, this.oneIn(3));
            },
            () => (body.isSensor = this.oneIn(3)),
            () => (body.collisionFilter.group = Math.floor(this.random(-1, 2))),
            () => (body.friction = this.random(0, 1)),
            () => (body.carom = { bullet: this.oneIn(2), oneWay: this.oneIn(3) ? { x: 0, y: -1 } : null }),
            () => pair && (pair.isActive = false),
            () => pair && (pair.restitution = this.random(0, 1)),
            () => {
                const pointA = ends.bodyA ? this.vector(5) : this.vector(100);
                Composite.add(world, Constraint.create({ ...ends, pointA, stiffness: this.pick([0.01, 0.2, 1]) }));
            },
            () => constraint && (constraint.length *= this.random(0.9, 1.1)),
            () => constraint && Composite.remove(world, constraint),
            () => Composite.add(world, Joint.create({ kind: "pin", ...ends, anchor: { ...body.position } })),
            () => (this.engine.gravity.x = this.random(-0.5, 0.5)),
        ])();
    }
}
