/** Converts as arithmetic would, so that a slider's "0.5" works, and refuses what would poison the world. */
export function finite(value: number, what: string): number {
    const converted = notNaN(value, what);
    if (!Number.isFinite(Math.fround(converted))) {
        throw new RangeError(`carom: ${what} must be a finite number, not ${converted}`);
    }
    return converted;
}

export function notNaN(value: unknown, what: string): number {
    const converted = Number(value);
    if (Number.isNaN(converted)) {
        throw new RangeError(`carom: ${what} must be a number, not ${String(value)}`);
    }
    return converted;
}

/** Stands in for those functions of a module that are steps of Matter's own solver. */
export function unsupported<Name extends string>(
    module: string,
    ...names: Name[]
): Record<Name, (...parameters: unknown[]) => never> {
    const refusal = (name: string) => (): never => {
        throw new Error(`carom: ${module}.${name} is not supported: Engine.update does this work inside the engine`);
    };
    return Object.fromEntries(names.map((name) => [name, refusal(name)])) as Record<
        Name,
        (...parameters: unknown[]) => never
    >;
}
