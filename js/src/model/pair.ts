import { Vector } from "../geometry/vector";
import type { Vertex } from "../geometry/vertices";
import type { Body } from "./body";

/** How two bodies or parts overlap. A is the one with the lower id. */
export interface Collision {
    pair: Pair | null;
    collided: boolean;
    bodyA: Body;
    bodyB: Body;
    parentA: Body;
    parentB: Body;
    depth: number;
    /** Unit, from B towards A. */
    normal: Vector;
    tangent: Vector;
    penetration: Vector;
    /** The points of contact. Only the first `supportCount` count. */
    get supports(): Vertex[];
    set supports(supports: Vector[]);
    supportCount: number;
}

export interface Contact {
    vertex: Vertex;
    /** In mass × px per 1/60 s, and negative as in Matter. A contact has an even share of its pair's. */
    normalImpulse: number;
    tangentImpulse: number;
}

/** Two bodies or parts that touch. It stays the same object from collisionStart to collisionEnd. */
export interface Pair {
    id: string;
    bodyA: Body;
    bodyB: Body;
    collision: Collision;
    contacts: Contact[];
    contactCount: number;
    /** These two are from before Matter 0.20: the first `contactCount` contacts, and whether it touches. */
    activeContacts: Contact[];
    confirmedActive: boolean;
    separation: number;
    /** A collisionStart handler can clear this to skip the pair in that update. */
    isActive: boolean;
    /** A handler can set this to let the bodies pass until they part. */
    isSensor: boolean;
    /** A collisionStart handler can change these two for that update. */
    friction: number;
    restitution: number;
    timeCreated: number;
    timeUpdated: number;
    inverseMass: number;
    frictionStatic: number;
    slop: number;
}

export function createCollision(bodyA: Body, bodyB: Body): Collision {
    const support = (index: number): Vertex => ({ x: 0, y: 0, index, body: bodyB, isInternal: false });
    return {
        pair: null,
        collided: false,
        bodyA,
        bodyB,
        parentA: bodyA.parent,
        parentB: bodyB.parent,
        depth: 0,
        normal: Vector.create(),
        tangent: Vector.create(),
        penetration: Vector.create(),
        supports: [support(0), support(1)],
        supportCount: 0,
    };
}

/** The normal is from B towards A. */
export function setOverlap(collision: Collision, normalX: number, normalY: number, depth: number): void {
    collision.collided = true;
    collision.depth = depth;
    collision.normal.x = collision.tangent.y = normalX + 0;
    collision.normal.y = normalY + 0;
    collision.tangent.x = 0 - normalY;
    collision.penetration.x = normalX * depth;
    collision.penetration.y = normalY * depth;
}

/** Copies into the pair what follows from its collision and its bodies. */
export function refreshPair(pair: Pair, timestamp: number): void {
    const { parentA, parentB, depth, supportCount } = pair.collision;
    pair.isActive = true;
    pair.timeUpdated = timestamp;
    pair.separation = depth;
    pair.contactCount = supportCount;
    pair.confirmedActive = true;
    if (pair.activeContacts.length !== supportCount) {
        pair.activeContacts = pair.contacts.slice(0, supportCount);
    }
    pair.inverseMass = parentA.inverseMass + parentB.inverseMass;
    pair.friction = Math.min(parentA.friction, parentB.friction);
    pair.restitution = Math.max(parentA.restitution, parentB.restitution);
    pair.frictionStatic = Math.max(parentA.frictionStatic, parentB.frictionStatic);
    pair.slop = Math.max(parentA.slop, parentB.slop);
}

export interface PairLists {
    table: Record<string, Pair>;
    list: Pair[];
    collisionStart: Pair[];
    collisionActive: Pair[];
    collisionEnd: Pair[];
}

const TABLE: PropertyDescriptor = {
    enumerable: true,
    configurable: true,
    get(this: PairLists & { _table: PairLists["table"] | null }) {
        return (this._table ??= Object.fromEntries(this.list.map((pair) => [pair.id, pair])));
    },
    set(this: { _table: unknown }, table: unknown) {
        this._table = table;
    },
};

/** Few programs read `table`, so it is made from `list` when one does. This says that the list has changed. */
export function relist(pairs: PairLists & { _table?: null }): void {
    if (!("_table" in pairs)) {
        Object.defineProperties(pairs, { table: TABLE, _table: { writable: true } });
    }
    pairs._table = null;
}

export function clearPairs(pairs: PairLists): PairLists {
    pairs.list.length = 0;
    return Object.assign(pairs, { table: {}, collisionStart: [], collisionActive: [], collisionEnd: [] });
}

export const Contact = {
    create: (vertex: Vertex): Contact => ({ vertex, normalImpulse: 0, tangentImpulse: 0 }),
};

export const Pair = {
    id: (bodyA: Body, bodyB: Body): string =>
        bodyA.id < bodyB.id
            ? `${bodyA.id.toString(36)}:${bodyB.id.toString(36)}`
            : `${bodyB.id.toString(36)}:${bodyA.id.toString(36)}`,

    create(collision: Collision, timestamp: number): Pair {
        const { bodyA, bodyB, parentA, parentB } = collision;
        const pair: Pair = {
            id: Pair.id(bodyA, bodyB),
            bodyA,
            bodyB,
            collision,
            contacts: [Contact.create(collision.supports[0]), Contact.create(collision.supports[1])],
            contactCount: 0,
            activeContacts: [],
            confirmedActive: true,
            separation: 0,
            isActive: true,
            isSensor: bodyA.isSensor || bodyB.isSensor || parentA.isSensor || parentB.isSensor,
            friction: 0,
            restitution: 0,
            timeCreated: timestamp,
            timeUpdated: timestamp,
            inverseMass: 0,
            frictionStatic: 0,
            slop: 0,
        };
        collision.pair = pair;
        refreshPair(pair, timestamp);
        return pair;
    },

    update(pair: Pair, collision: Collision, timestamp: number): void {
        pair.collision = collision;
        collision.pair = pair;
        pair.contacts.forEach((contact, i) => (contact.vertex = collision.supports[i]));
        refreshPair(pair, timestamp);
    },

    setActive(pair: Pair, isActive: boolean, timestamp = pair.timeUpdated): void {
        pair.isActive = isActive;
        pair.timeUpdated = isActive ? timestamp : pair.timeUpdated;
        pair.contactCount = isActive ? pair.contactCount : 0;
        pair.activeContacts = pair.contacts.slice(0, pair.contactCount);
        pair.confirmedActive = isActive;
    },
};
