import { unsupported } from "../core/errors";
import { Events } from "../core/events";
import type { Body } from "./body";
import { setMotion, settle } from "./placement";

export type Sleeping = object;

export const Sleeping = {
    /** In an engine without `enableSleeping`, a body that is put to sleep holds still until it is woken. */
    set(body: Body, isSleeping: boolean): void {
        const was = body.isSleeping;
        body.isSleeping = Boolean(isSleeping as unknown);
        if (body.isSleeping) {
            setMotion(settle(body), 0, 0, 0);
        }
        if (was !== body.isSleeping) {
            Events.trigger(body, isSleeping ? "sleepStart" : "sleepEnd");
        }
    },

    ...unsupported("Sleeping", "update", "afterCollisions"),
};
