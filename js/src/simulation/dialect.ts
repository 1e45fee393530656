import type { Vector } from "../geometry/vector";
import type { Body } from "../model/body";
import type { Engine } from "./engine-types";

/** What an update needs from the copy of Matter's modules that a program uses: carom's own, or Phaser's. */
export interface Dialect {
    readonly Resolver: Record<
        "_restingThresh" | "_restingThreshTangent" | "_frictionNormalMultiplier" | "_positionWarming",
        number
    >;
    readonly Constraint: Record<"_warming" | "_torqueDampen", number>;
    /** After `beforeUpdate`. */
    prepare?(engine: Engine): void;
    /** A body's share of gravity along each axis. */
    gravityScale?(body: Body): Vector;
}
