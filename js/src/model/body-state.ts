import { finite } from "../core/errors";
import type { Memento } from "../core/memento";
import type { Vector } from "../geometry/vector";
import type { Body, IBodyExtras, ICollisionFilter } from "./body-types";
import { Change, Shown } from "./flags";
import { Outline } from "./outline";

/** Where a world hears of changes to its bodies. It leads to nothing else, so a kept body keeps no world alive. */
export interface Inbox {
    changed: BodyState[];
    /** Another engine has taken one of the bodies. */
    robbed: boolean;
}

/** What a static body goes back to when it is freed. */
export type Substance = Pick<Body, "mass" | "inertia" | "density" | "friction" | "restitution">;

/** The truth behind a body, in Matter's units, whether or not it is in a world. */
export class BodyState {
    x = 0;
    y = 0;
    angle = 0;
    velocityX = 0;
    velocityY = 0;
    spin = 0;
    shown = 0;
    changes = 0;
    isSleeping = false;
    readonly position = { x: 0, y: 0 };
    readonly velocity = { x: 0, y: 0 };
    readonly positionPrev = { x: 0, y: 0 };

    readonly force = { x: 0, y: 0 };
    torque = 0;
    mass = 1;
    inertia = 1;
    friction = 0.1;
    frictionAir = 0.01;
    restitution = 0;
    timeScale = 1;
    isStatic = false;
    isSensor = false;
    /** The velocity of this static body came from moving it, so it ends when the moves do. */
    coasting = false;
    original: Substance | null = null;

    filter: ICollisionFilter = { category: 1, mask: 0xffffffff, group: 0 };
    category = 1;
    mask = 0xffffffff;
    group = 0;
    extras: IBodyExtras = { bullet: false, oneWay: null };
    bullet = false;
    oneWayX = 0;
    oneWayY = 0;

    readonly outline = new Outline(this);
    root: BodyState = this;
    /** Without the body itself, so empty unless it is a compound. */
    parts: readonly BodyState[] = [];
    /** A part's pose in its root's frame. */
    offset = { x: 0, y: 0, angle: 0 };
    inbox: Inbox | null = null;

    constructor(readonly body: Body) {}

    /** The parts that collide. */
    get solids(): readonly BodyState[] {
        return this.parts.length > 0 ? this.parts : [this];
    }

    mark(change: number): void {
        const root = this.root;
        if (root.changes === 0) {
            root.inbox?.changed.push(root);
        }
        root.changes |= change;
    }

    show(flag: Shown): void {
        if ((this.shown & flag) === 0) {
            this.absorb();
            this.shown |= flag;
            this.publishOwn();
        }
    }

    /** Brings whatever the program may hold up to date with the pose and velocity. */
    publish(): void {
        if (this.shown === Shown.Position) {
            this.position.x = this.x;
            this.position.y = this.y;
        } else if (this.shown !== 0) {
            this.publishOwn();
            this.carryParts();
        }
    }

    /** Takes in what the program has written straight into the nested objects. */
    absorb(): void {
        const shown = this.shown;
        if (shown > Shown.Position) {
            this.absorbAll();
        } else if (shown !== 0 && (this.position.x !== this.x || this.position.y !== this.y)) {
            this.absorbAll();
        }
    }

    moveTo(x: number, y: number, angle: number): void {
        this.x = x;
        this.y = y;
        this.angle = angle;
        if (this.root === this) {
            this.mark(Change.Pose);
        } else {
            this.attachTo(this.root);
        }
        this.publish();
    }

    setVelocity(x: number, y: number, spin: number): void {
        this.velocityX = x;
        this.velocityY = y;
        this.spin = spin;
        this.mark(Change.Velocity);
        this.publish();
    }

    /** Fixes this part to a body, where both are now. */
    attachTo(root: BodyState): void {
        this.root = root;
        this.offset = { ...root.toLocal(this), angle: this.angle - root.angle };
        this.mark(Change.Geometry);
    }

    toLocal(point: Vector): Vector {
        const cos = Math.cos(this.angle);
        const sin = Math.sin(this.angle);
        const x = point.x - this.x;
        const y = point.y - this.y;
        return { x: cos * x + sin * y, y: cos * y - sin * x };
    }

    remember(memento: Memento): void {
        let shownSince = 0;
        memento.afterwards(() => (shownSince = this.shown));
        memento.fields(this);
        for (const nested of [
            this.force,
            this.filter,
            this.extras,
            this.extras.oneWay ?? {},
            this.original ?? {},
            this.outline,
        ]) {
            memento.fields(nested);
        }
        memento.fields(this.body, "area", "density", "circleRadius", "parent");
        memento.items(this.body.parts);
        for (const part of this.parts) {
            part.remember(memento);
        }
        memento.afterwards(() => {
            this.shown |= shownSince;
            this.publish();
        });
    }

    private publishOwn(): void {
        const shown = this.shown;
        this.position.x = this.x;
        this.position.y = this.y;
        this.velocity.x = this.velocityX;
        this.velocity.y = this.velocityY;
        if (shown & Shown.Previous) {
            this.positionPrev.x = this.x - this.velocityX;
            this.positionPrev.y = this.y - this.velocityY;
        }
        if (shown & (Shown.Vertices | Shown.Bounds)) {
            this.outline.place();
        }
        if (shown & Shown.Axes) {
            this.outline.turnAxes();
        }
    }

    private carryParts(): void {
        if (this.parts.length > 0) {
            const cos = Math.cos(this.angle);
            const sin = Math.sin(this.angle);
            for (const part of this.parts) {
                part.x = this.x + (cos * part.offset.x - sin * part.offset.y);
                part.y = this.y + (sin * part.offset.x + cos * part.offset.y);
                part.angle = this.angle + part.offset.angle;
                part.publish();
            }
        }
    }

    private absorbAll(): void {
        const { shown, force } = this;
        if (shown & Shown.Filter) {
            this.absorbFilter();
        }
        if (shown & Shown.Extras) {
            this.absorbExtras();
        }
        if (shown & Shown.Force && (force.x !== 0 || force.y !== 0)) {
            this.mark(Change.Force);
        }
        for (const part of this.parts) {
            part.absorb();
        }
        const moved = (shown & Shown.Position) !== 0 && (this.position.x !== this.x || this.position.y !== this.y);
        const thrown =
            (shown & Shown.Previous) !== 0 &&
            (this.positionPrev.x !== this.x - this.velocityX || this.positionPrev.y !== this.y - this.velocityY);
        const reshaped = (shown & Shown.Vertices) !== 0 && this.outline.wasEdited();
        if (moved || thrown || reshaped) {
            try {
                this.absorbMotion(moved, thrown, reshaped);
            } finally {
                this.publish(); // A value that was refused is put back.
            }
        }
    }

    private absorbMotion(moved: boolean, thrown: boolean, reshaped: boolean): void {
        const name = `"${this.body.label}" (id ${this.body.id}):`;
        const x = moved ? finite(this.position.x, `${name} position.x`) : this.x;
        const y = moved ? finite(this.position.y, `${name} position.y`) : this.y;
        const velocityX = thrown ? x - finite(this.positionPrev.x, `${name} positionPrev.x`) : 0;
        const velocityY = thrown ? y - finite(this.positionPrev.y, `${name} positionPrev.y`) : 0;
        if (reshaped) {
            this.outline.adopt(this.outline.vertices, { x, y });
        }
        if (moved) {
            this.moveTo(x, y, this.angle);
        }
        if (thrown) {
            this.setVelocity(velocityX, velocityY, this.spin);
        }
    }

    /** A filter that was assigned with fields missing has the defaults for them. */
    private absorbFilter(): void {
        const { category = 1, mask = 0xffffffff, group = 0 } = this.filter as Partial<ICollisionFilter>;
        if (category !== this.category || mask !== this.mask || group !== this.group) {
            this.category = category;
            this.mask = mask;
            this.group = group;
            this.mark(Change.Material);
        }
    }

    private absorbExtras(): void {
        const { bullet = false, oneWay } = this.extras as Partial<IBodyExtras>;
        const x = oneWay?.x ?? 0;
        const y = oneWay?.y ?? 0;
        if (bullet !== this.bullet || x !== this.oneWayX || y !== this.oneWayY) {
            this.bullet = bullet;
            this.oneWayX = x;
            this.oneWayY = y;
            this.mark(Change.Definition | Change.Material);
        }
    }

    /** For options, which are merged into the filter and the extras without the program ever holding them. */
    absorbOptions(): void {
        this.absorbFilter();
        this.absorbExtras();
    }
}
