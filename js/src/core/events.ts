import { merge } from "./common";
import type { LooseFunction, LooseObject } from "./loose";

export type Listeners = Partial<Record<string, LooseFunction[]>>;

interface Emitter {
    events?: Listeners | null;
}

export interface IEvent<Source> {
    name: string;
    source: Source;
}

/** An object declares what its events carry by extending this. No such field exists at run time. */
export interface Emits<Payloads> extends Emitter {
    readonly __events?: Payloads;
}

type Payload<Source, Name> = Source extends { readonly __events?: infer Payloads }
    ? Name extends keyof NonNullable<Payloads>
        ? NonNullable<Payloads>[Name]
        : LooseObject
    : LooseObject;

type Heard<Source, Name> = IEvent<Source> & { name: Name extends `${string} ${string}` ? string : Name } & Payload<
        Source,
        Name
    >;

export function hasListeners(source: Emitter, name: string): boolean {
    return Boolean(source.events?.[name]?.length);
}

export type Events = object;

export const Events = {
    /** Several names may be given, with spaces between. Returns the callback. */
    on<Source, Name extends string, Callback extends (event: Heard<Source, Name>) => unknown>(
        source: Source,
        names: Name,
        callback: Callback,
    ): Callback {
        const listeners = ((source as Emitter).events ??= {});
        for (const name of names.split(" ")) {
            (listeners[name] ??= []).push(callback);
        }
        return callback;
    },

    /** With no names it removes from every event, and with no callback it removes every callback. */
    off(source: object, names?: string | LooseFunction, callback?: LooseFunction): void {
        const listeners = (source as Emitter).events ?? {};
        const unwanted = typeof names === "function" ? names : callback;
        for (const name of names && typeof names === "string" ? names.split(" ") : Object.keys(listeners)) {
            listeners[name] = listeners[name]?.filter((listener) => unwanted && listener !== unwanted) ?? [];
        }
    },

    trigger(source: object, names: string, fields?: object): void {
        const listeners = (source as Emitter).events;
        if (!listeners) {
            return;
        }
        for (const name of names.includes(" ") ? names.split(" ") : [names]) {
            const callbacks = listeners[name];
            if (callbacks?.length) {
                const event = merge<LooseObject>({}, fields, false);
                event.name = name;
                event.source = source;
                for (const callback of callbacks) {
                    callback.call(source, event);
                }
            }
        }
    },
};
