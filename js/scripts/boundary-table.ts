// All that crosses between TypeScript and C++. scripts/boundary.ts writes both sides from this.

/**
 * Rows of 64-bit numbers in the module's memory, which both sides read and write in place. They are in Matter's units.
 * Encoded snapshots hold them as they are, so a change here is a new version of that format.
 */
export const ROWS = {
    /** One row. The names are those of Matter's engine, Resolver and Constraint. */
    Settings: `gravityX gravityY substeps sleeps physical velocityIterations constraintIterations restingThresh
        restingThreshTangent frictionNormalMultiplier positionWarming warming torqueDampen`,
    Body: `changes x y angle velocityX velocityY spin forceX forceY torque isStatic isSleeping mass inertia friction
        frictionStatic frictionAir restitution timeScale gravityScale category mask group bullet`,
    Shape: "body radius sensor oneWayX oneWayY",
    /** An end is a point in a body's frame, or in the world's if its body is NO_ROW. */
    Constraint: "changes holds bodyA bodyB xA yA xB yB length stiffness damping angularStiffness",
    /** `values` are the kind's parameters and then its limits, where NaN is "none". */
    Joint: "changes holds bodyA bodyB kind forceX forceY torque broken values[19] measured[14]",
    /**
     * The points are from the position of shape B's body, or of A's if `onA`. `passes`, `friction` and `restitution` are
     * what the program set on the pair, where a negative number is nothing. `announced` is negative if A's id is the higher.
     */
    Touch: `touching announced passes friction restitution shapeA shapeB normalX normalY depth normalImpulse
        frictionImpulse pointCount onA points[4]`,
    /** Not a table: a step leaves one of these in `numbers` for each body that moved. */
    Motion: "body x y angle velocityX velocityY spin isSleeping",
};

/** The bits of a row's `changes`. "Intrusion" says that the body may be inside another, though its pose is not new. */
export const CHANGES = ["Pose", "Velocity", "Definition", "Material", "Sleep", "Intrusion"];

export type Value = "session" | "saved" | "table" | "int" | "float" | "bool" | "address" | "void";

/** The module's functions, with their results last. One that can be refused returns false or -1, and leaves a message. */
export const FUNCTIONS: Record<string, [parameters: Record<string, Value>, result: Value]> = {
    // What goes with a call or comes back from it.
    numbers: [{ atLeast: "int" }, "address"],
    bytes: [{ atLeast: "int" }, "address"],
    message: [{}, "address"],

    createSession: [{}, "session"],
    destroySession: [{ session: "session" }, "void"],
    rows: [{ session: "session", table: "table" }, "address"],
    addRow: [{ session: "session", table: "table" }, "int"],
    removeRow: [{ session: "session", table: "table", row: "int" }, "void"],
    /** `numbers` holds a circle's centre, the ends of a line, or a polygon. `sides` are those of the outline. */
    outlineShape: [{ session: "session", shape: "int", pointCount: "int", sides: "int" }, "bool"],
    /** `numbers` holds the rows of the constraints, in the order of the world. Returns how many bodies moved. */
    step: [{ session: "session", dt: "float" }, "int"],
    /** The row that the last message is about, if it is in this table. */
    culprit: [{ table: "table" }, "int"],

    createSaved: [{}, "saved"],
    destroySaved: [{ saved: "saved" }, "void"],
    save: [{ session: "session", saved: "saved" }, "bool"],
    restore: [{ session: "session", saved: "saved" }, "bool"],
    /** Each takes `size` of `bytes`, leaves others there and returns how many: the file, and the caller's part of it. */
    encode: [{ saved: "saved", size: "int" }, "int"],
    decode: [{ saved: "saved", size: "int" }, "int"],
};
