/** What the program has changed that the engine has not yet been told. */
export const enum Change {
    Pose = 1,
    Velocity = 2,
    Definition = 4,
    Material = 8,
    Geometry = 16,
    Force = 32,
    Sleep = 64,
}

/**
 * The nested objects that the program has taken, and so may have kept or written to. Only those are brought up to
 * date after a step and inspected before one, which lets them be plain objects and yet cost nothing when unused.
 */
export const enum Shown {
    Position = 1,
    Velocity = 2,
    Previous = 4,
    Vertices = 8,
    Bounds = 16,
    Axes = 32,
    Force = 64,
    Filter = 128,
    Extras = 256,
    /** Not an object: the body has parts, which need the same care. */
    Parts = 512,
}
