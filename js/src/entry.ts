// A module's exports are frozen, but plugins add to Matter, so programs get a plain copy of them.
import * as api from "./matter";

const { gather, ...members } = api;

export default gather(members);
