/* eslint-disable @typescript-eslint/no-explicit-any -- Matter's API passes on whatever a program gives it. */

/** A value of the program's own, which carom stores or passes on without looking at it. */
export type Loose = any;

export type LooseObject = Record<string, Loose>;

export type LooseFunction = (...parameters: Loose[]) => Loose;

// eslint-disable-next-line @typescript-eslint/no-unsafe-function-type -- @types/matter-js lets programs pass one.
export type AnyFunction = Function;
