// The parameters of each kind of joint. scripts/boundary.ts finds their C++ names from these.

export type Quantity = "point" | "plain" | "rate" | "force" | "damping";

export type Parameters = Readonly<Record<string, Quantity>>;

const ANCHORS = { pointA: "point", pointB: "point" } as const;
const SHARED_POINT = { anchor: "point", ...ANCHORS } as const;
const RANGE = { min: "plain", max: "plain" } as const;
const SPRING = { stiffness: "force", damping: "damping" } as const;
const MOTOR = { motorRate: "rate", maxMotorTorque: "force" } as const;

export const JOINT_KINDS = {
    fixed: { ...SHARED_POINT, referenceAngle: "plain" },
    pin: { ...SHARED_POINT, referenceAngle: "plain", minAngle: "plain", maxAngle: "plain", ...MOTOR },
    distance: { ...ANCHORS, length: "plain" },
    limit: { ...ANCHORS, ...RANGE },
    spring: { ...ANCHORS, restLength: "plain", ...SPRING },
    rotarySpring: { restAngle: "plain", ...SPRING },
    rotaryLimit: RANGE,
    ratchet: { tooth: "plain", phase: "plain" },
    gear: { ratio: "plain", phase: "plain" },
    motor: { rate: "rate" },
    groove: { start: "point", end: "point", pointB: "point" },
    slider: {
        ...SHARED_POINT,
        axis: "point",
        referenceAngle: "plain",
        ...RANGE,
        motorSpeed: "rate",
        maxMotorForce: "force",
    },
    wheel: { ...SHARED_POINT, axis: "point", ...SPRING, ...RANGE, ...MOTOR },
    mouse: { target: "point", pointB: "point", frequency: "plain", dampingRatio: "plain" },
} as const satisfies Record<string, Parameters>;

/** What every joint has, after its own parameters. */
export const JOINT_LIMITS = {
    collide: "plain",
    maxForce: "force",
    maxTorque: "force",
    breakForce: "force",
    breakTorque: "force",
} as const satisfies Parameters;

export type JointKind = keyof typeof JOINT_KINDS;
