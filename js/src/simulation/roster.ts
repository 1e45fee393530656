import { Events } from "../core/events";
import type { Body } from "../model/body";
import { type Mark, markOf, solidsOf } from "../model/placement";
import { BodyRow, Change, MotionRow, Table } from "../wasm/boundary";
import type { Session } from "../wasm/session";
import { noteKnownPose, publish, readDynamics, readMaterial, readMotion, startRow } from "./body-row";
import type { Dialect } from "./dialect";
import type { Engine } from "./engine-types";
import { isCurrent, sendShape, type ShapeLink } from "./shape-row";
import type { Tape } from "./tape";

/** A body, as a body in the engine. It is replaced, never edited, so a snapshot need only keep it. */
export interface BodyLink {
    readonly body: Body;
    readonly row: number;
    readonly shapes: readonly ShapeLink[];
}

function hasCurrentShapes({ body, shapes }: BodyLink, rows: Float64Array): boolean {
    const { parts, angle } = body;
    const cos = angle === 0 ? 1 : Math.cos(angle);
    const sin = angle === 0 ? 0 : Math.sin(angle);
    let current = shapes.length === Math.max(parts.length - 1, 1);
    for (let i = 0; current && i < shapes.length; i++) {
        current = isCurrent(shapes[i], body, parts.length > 1 ? parts[i + 1] : body, cos, sin, rows);
    }
    return current;
}

function canSleep({ sleepThreshold }: Body): boolean {
    return sleepThreshold > 0 && sleepThreshold < Infinity;
}

/** The bodies of one world, and the traffic between them and the engine. */
export class Roster {
    /** These four are by row. */
    links: (BodyLink | undefined)[] = [];
    shapes: (ShapeLink | undefined)[] = [];
    private marks: Mark[] = [];
    /** In the last roll call. It is only a hint. */
    private readonly places: number[] = [];

    /** If not, no body has been asleep in the present update. */
    anyAsleep = false;

    private readonly rowsBySerial = new Map<number, number>();
    /** The list of the last roll call, a copy that the program cannot sort, and the row of each of its bodies. */
    private called: readonly Body[] = [];
    private bodies: readonly Body[] = [];
    private order: readonly number[] = [];
    private readonly dozers: Body[] = [];

    constructor(private readonly session: Session) {}

    rowOf(body: Body): number | undefined {
        const { row, serial } = markOf(body);
        return this.links[row]?.body === body ? row : this.rowsBySerial.get(serial);
    }

    /** Makes the engine's bodies those of the list, which must be a new array whenever it changes. */
    callRoll(bodies: readonly Body[]): void {
        if (bodies === this.called) {
            return;
        }
        const { links, places, session } = this;
        const present = new Array<boolean>(links.length);
        const order = new Array<number>(bodies.length);
        // Most of the list is in the same order as before, which saves looking the bodies up.
        for (let i = 0, next = 0; i < bodies.length; i++) {
            const body = bodies[i];
            const row = next < this.bodies.length && this.bodies[next] === body ? this.order[next] : this.rowOf(body);
            order[i] = row ?? -1;
            if (row !== undefined) {
                present[row] = true;
                next = (places[row] || 0) + 1;
            }
        }
        for (let row = 0; row < links.length; row++) {
            const link = links[row];
            if (link && !present[row]) {
                this.dismiss(link);
            }
        }
        for (let i = 0; i < order.length; i++) {
            if (order[i] < 0) {
                order[i] = this.rowOf(bodies[i]) ?? this.admit(bodies[i], session.add(Table.Body));
            }
            places[order[i]] = i;
        }
        this.bodies = bodies.slice();
        this.called = bodies;
        this.order = order;
    }

    /** Tells the engine all that the program has changed. */
    send({ gravity, enableSleeping }: Engine, dialect: Dialect): void {
        const { session, links } = this;
        const rows = session.rows(Table.Body);
        const shapeRows = session.rows(Table.Shape);
        const reshaped: BodyLink[] = [];
        this.anyAsleep = false;
        for (let row = 0; row < links.length; row++) {
            const link = links[row];
            if (link === undefined) {
                continue;
            }
            const { body } = link;
            const at = row * BodyRow.Size;
            readMotion(body, rows, at);
            readMaterial(body, rows, at);
            this.anyAsleep ||= body.isSleeping;
            if (!body.isStatic) {
                const share = dialect.gravityScale?.(body);
                const scale = !share ? 1 : gravity.y ? share.y : share.x;
                readDynamics(body, rows, at, scale);
                // To wake a body starts its time at rest afresh.
                if (enableSleeping && !canSleep(body)) {
                    rows[at + BodyRow.Changes] |= Change.Sleep;
                }
                if (share && share.x !== scale) {
                    rows[at + BodyRow.ForceX] += body.mass * gravity.x * gravity.scale * (share.x - scale);
                }
            }
            if (!hasCurrentShapes(link, shapeRows)) {
                reshaped.push(link);
            }
        }
        for (const link of reshaped) {
            this.reshape(link);
        }
    }

    /** From inside a step. A velocity that is sent now acts on it, as does the halt of a body that is made static. */
    sendMotion(body: Body, rows: Float64Array): void {
        const row = this.rowOf(body);
        if (row !== undefined && !(body.isStatic && rows[row * BodyRow.Size + BodyRow.IsStatic] !== 0)) {
            readMotion(body, rows, row * BodyRow.Size);
        }
    }

    /**
     * Gives the bodies that moved the results of an update of `delta` milliseconds. If handlers ran during it, `refused`
     * takes the error of any bad value that they left.
     */
    receive(count: number, delta: number, refused: ((error: unknown) => void) | null): void {
        const { session, links, marks } = this;
        const motions = session.heap.numbers(0);
        const rows = session.rows(Table.Body);
        for (let from = 0; from < count * MotionRow.Size; from += MotionRow.Size) {
            const row = motions[from + MotionRow.Body] | 0;
            const { body } = links[row] as BodyLink;
            const at = row * BodyRow.Size;
            if (refused) {
                try {
                    readMotion(body, rows, at);
                } catch (error) {
                    refused(error);
                }
            }
            publish(body, marks[row], rows, motions, from, delta);
            const sleeps = motions[from + MotionRow.IsSleeping];
            if (
                sleeps !== rows[at + BodyRow.IsSleeping] &&
                (rows[at + BodyRow.Changes] & Change.Sleep) === 0 &&
                (sleeps === 0 || canSleep(body))
            ) {
                rows[at + BodyRow.IsSleeping] = sleeps;
                body.isSleeping = sleeps !== 0;
                this.anyAsleep = true;
                this.dozers.push(body);
            }
        }
    }

    /** Triggers the events of the bodies that fell asleep or woke in the last step. */
    announceSleep(): void {
        for (const body of this.dozers.length > 0 ? this.dozers.splice(0) : []) {
            Events.trigger(body, body.isSleeping ? "sleepStart" : "sleepEnd");
        }
    }

    /** As in Matter, this also drops a force that a collision handler has just applied. */
    clearForces(): void {
        for (const body of this.bodies) {
            // A static body's `force` may be a number of the program's own.
            const { force } = body;
            if (typeof force === "object" && (force.x !== 0 || force.y !== 0)) {
                force.x = force.y = 0;
            }
            body.torque = 0;
        }
    }

    record(tape: Tape): void {
        const links = tape.keep(tape.loading ? [] : this.links.slice());
        if (tape.loading) {
            this.links = links.slice();
            this.shapes = [];
            this.rowsBySerial.clear();
            this.bodies = this.called = [];
        }
        for (const link of links) {
            if (link) {
                tape.body(link.body);
                link.shapes.forEach(({ part }) => {
                    tape.body(part);
                });
                if (tape.loading) {
                    this.index(link);
                }
            }
        }
    }

    private index(link: BodyLink): void {
        this.links[link.row] = link;
        const mark = (this.marks[link.row] = markOf(link.body));
        mark.row = link.row;
        noteKnownPose(mark, this.session.rows(Table.Body), link.row * BodyRow.Size);
        this.rowsBySerial.set(mark.serial, link.row);
        for (const shape of link.shapes) {
            this.shapes[shape.row] = shape;
        }
    }

    private admit(body: Body, row: number): number {
        startRow(body, this.session.rows(Table.Body), row * BodyRow.Size);
        this.index({ body, row, shapes: [] });
        return row;
    }

    private dismiss({ row, shapes }: BodyLink): void {
        this.session.remove(Table.Body, row);
        shapes.forEach((shape) => {
            this.dropShape(shape);
        });
        this.rowsBySerial.delete(this.marks[row].serial);
        this.links[row] = undefined;
    }

    private dropShape({ row }: ShapeLink): void {
        this.session.remove(Table.Shape, row);
        this.shapes[row] = undefined;
    }

    /** A part that stays keeps its shape, and so its contacts. */
    private reshape({ body, row, shapes: old }: BodyLink): void {
        const solids = solidsOf(body);
        const kept = new Map(old.map((shape) => [markOf(shape.part).serial, shape]));
        let refusal: Error | undefined;
        const shapes = solids.map((part) => {
            const { serial } = markOf(part);
            const [shape, error] = sendShape(this.session, body, row, part, kept.get(serial));
            kept.delete(serial);
            refusal ??= error;
            return shape;
        });
        kept.forEach((shape) => {
            this.dropShape(shape);
        });
        this.index({ body, row, shapes });
        if (refusal) {
            throw refusal;
        }
    }
}
