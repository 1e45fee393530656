/** The address of a world in its heap. */
export type SessionAddress = number;

/** A body, shape or joint. 0 is none. */
export type Handle = number;

/** The slot of a handle: small, dense, and given out again once its object is gone. */
export function indexOf(handle: Handle): number {
    return handle % 2 ** 24;
}

export const enum BodyType {
    Fixed,
    Kinematic,
    Dynamic,
}

/** The functions in native/, in pixels and seconds. Those that can be refused return 0 and leave a message. */
export interface Exports {
    memory: WebAssembly.Memory;
    _initialize(): void;

    numbers(atLeast: number): number;
    records(): number;
    message(): number;

    createSession(pixelsPerMeter: number): SessionAddress;
    destroySession(session: SessionAddress): void;
    configure(
        session: SessionAddress,
        gravityX: number,
        gravityY: number,
        substeps: number,
        sleep: boolean,
        bounceThreshold: number,
        report: boolean,
    ): number;
    step(session: SessionAddress, dt: number, sleep: boolean): number;
    mishaps(session: SessionAddress): number;
    stateHash(session: SessionAddress, highHalf: boolean): number;
    save(session: SessionAddress): number;
    destroySnapshot(snapshot: number): void;
    restore(session: SessionAddress, snapshot: number): number;

    defineBody(
        session: SessionAddress,
        body: Handle,
        type: BodyType,
        x: number,
        y: number,
        angle: number,
        mass: number,
        inertia: number,
        damping: number,
        gravityScale: number,
        bullet: boolean,
    ): Handle;
    destroyBody(session: SessionAddress, body: Handle): void;
    teleport(session: SessionAddress, body: Handle, x: number, y: number, angle: number): number;
    drive(session: SessionAddress, body: Handle, x: number, y: number, angle: number): number;
    setVelocity(session: SessionAddress, body: Handle, x: number, y: number, angular: number): number;
    push(session: SessionAddress, body: Handle, x: number, y: number, torque: number): number;
    setAwake(session: SessionAddress, body: Handle, awake: boolean): number;

    outlineShape(session: SessionAddress, body: Handle, shape: Handle, pointCount: number, radius: number): Handle;
    defineShape(
        session: SessionAddress,
        shape: Handle,
        friction: number,
        restitution: number,
        category: number,
        mask: number,
        group: number,
        sensor: boolean,
        oneWayX: number,
        oneWayY: number,
        surfaceX: number,
        surfaceY: number,
    ): number;
    destroyShape(session: SessionAddress, shape: Handle): void;

    trackPairs(session: SessionAddress, track: boolean): void;
    takeContacts(session: SessionAddress, withActive: boolean): number;
    clearOverrides(session: SessionAddress): void;
    overridePair(
        session: SessionAddress,
        shapeA: number,
        shapeB: number,
        solid: boolean,
        friction: number,
        restitution: number,
    ): void;

    defineJoint(session: SessionAddress, joint: Handle, a: Handle, b: Handle, kind: number): Handle;
    readJoint(session: SessionAddress, joint: Handle): void;
    readReaction(session: SessionAddress, joint: Handle): void;
    destroyJoint(session: SessionAddress, joint: Handle): void;

    castRay(session: SessionAddress, fromX: number, fromY: number, toX: number, toY: number, sensors: boolean): number;
    overlap(spare: SessionAddress, countA: number, radiusA: number, countB: number, radiusB: number): number;
}
