import { unsupported } from "../core/errors";
import { Events } from "../core/events";
import type { Body } from "./body-types";

export const Sleeping = {
    /** In an engine without `enableSleeping`, a body that is put to sleep holds still until it is woken. */
    set(body: Body, isSleeping: boolean): void {
        const was = body.isSleeping;
        body.isSleeping = isSleeping;
        if (was !== body.isSleeping) {
            Events.trigger(body, isSleeping ? "sleepStart" : "sleepEnd");
        }
    },

    ...unsupported("Sleeping", "update", "afterCollisions"),
};
