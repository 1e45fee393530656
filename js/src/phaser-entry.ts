import { install, load } from "./phaser";

export default { install, load };
