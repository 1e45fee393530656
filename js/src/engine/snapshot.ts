import { Common } from "../core/common";
import { Composite } from "../model/composite";
import { framesOf } from "../model/placement";
import type { Engine } from "../simulation/engine-types";
import type { Simulation } from "../simulation/simulation";
import { Tape } from "../simulation/tape";
import { idleSimulation } from "../simulation/update";
import { packTape, unpackTape } from "./snapshot-bytes";

/** The state of an engine at one moment, for Engine.restore. */
export interface Snapshot {
    /** The engine's `timing.timestamp` at that moment. */
    readonly timestamp: number;
    /** For a file or a network. Engine.restore takes them back, into any engine in any process. */
    toBytes(): Uint8Array;
    /** Frees its memory now, rather than some time after it is dropped. */
    dispose(): void;
}

interface Contents {
    readonly simulation: Simulation;
    readonly address: number;
    readonly tape: Tape;
    numbers: number;
    nextId: number;
}

/** It lies behind a function, which a reactive proxy leaves alone. */
const CONTENTS = Symbol("carom");

type Holder = Snapshot & { timestamp: number; [CONTENTS](): Contents | null };

function contentsOf(snapshot: Snapshot, caller: string, simulation?: Simulation): Contents {
    const contents = (Object(snapshot) as Partial<Holder>)[CONTENTS]?.();
    if (!contents || (simulation && contents.simulation !== simulation)) {
        const cause = contents === null ? "was disposed of" : "is not of this engine, or the engine was cleared since";
        throw new Error(`carom: ${caller}: the snapshot ${cause}`);
    }
    return contents;
}

function createSnapshot(simulation: Simulation): Holder {
    const { heap, wasm } = simulation.session;
    let contents: Contents | null = {
        simulation,
        address: wasm.createSaved(),
        tape: new Tape(),
        numbers: 0,
        nextId: 0,
    };
    heap.snapshots?.register(contents, contents.address, contents);
    const snapshot: Holder = {
        timestamp: 0,
        [CONTENTS]: () => contents,
        toBytes() {
            const { address, tape, numbers, nextId } = contentsOf(snapshot, "snapshot.toBytes");
            const own = packTape(tape.numbers.subarray(0, numbers), tape.values, nextId);
            heap.bytes(own.length).set(own);
            return heap.bytes(wasm.encode(address, own.length)).slice();
        },
        dispose() {
            if (contents) {
                heap.snapshots?.unregister(contents);
                wasm.destroySaved(contents.address);
                contents = null;
            }
        },
    };
    return snapshot;
}

/** Saves the bodies, constraints, joints, composites, contacts and time. An old snapshot can be written over. */
export function snapshot(engine: Engine, reused?: Snapshot): Snapshot {
    const simulation = idleSimulation(engine, "Engine.snapshot");
    const { session } = simulation;
    const taken = (reused as Holder | undefined) ?? createSnapshot(simulation);
    const contents = contentsOf(taken, "Engine.snapshot", simulation);
    if (!session.wasm.save(session.address, contents.address)) {
        throw session.refusal("Engine.snapshot");
    }
    contents.tape.rewind(false);
    contents.tape.keep(engine.world);
    simulation.record(contents.tape, engine);
    contents.numbers = contents.tape.length;
    contents.nextId = Common._nextId;
    taken.timestamp = engine.timing.timestamp;
    return taken;
}

function load(engine: Engine, simulation: Simulation, address: number, tape: Tape): void {
    const { session } = simulation;
    if (!session.wasm.restore(session.address, address)) {
        throw session.refusal("Engine.restore");
    }
    tape.rewind(true);
    engine.world = tape.keep(engine.world);
    simulation.record(tape, engine);
}

function restoreBytes(engine: Engine, simulation: Simulation, bytes: Uint8Array): void {
    const { session } = simulation;
    const { heap, wasm } = session;
    const address = wasm.createSaved();
    try {
        heap.bytes(bytes.length).set(bytes);
        const size = wasm.decode(address, bytes.length);
        if (size < 0) {
            throw session.refusal("Engine.restore");
        }
        load(engine, simulation, address, unpackTape(heap.bytes(size).slice(), engine.world));
    } finally {
        wasm.destroySaved(address);
    }
}

/** Puts all back as it was, from a snapshot or its bytes. From there the same calls give the same bits and events. */
export function restore(engine: Engine, from: Snapshot | ArrayBufferView | ArrayBuffer): void {
    const simulation = idleSimulation(engine, "Engine.restore");
    if (ArrayBuffer.isView(from)) {
        restoreBytes(engine, simulation, new Uint8Array(from.buffer, from.byteOffset, from.byteLength));
    } else if ("byteLength" in Object(from)) {
        restoreBytes(engine, simulation, new Uint8Array(from as ArrayBuffer));
    } else {
        const { address, tape } = contentsOf(from as Snapshot, "Engine.restore", simulation);
        load(engine, simulation, address, tape);
    }
}

/** Sixteen hexadecimal digits that sum up the state of every body, to the 32 bits that the engine keeps. */
export function hash(engine: Engine): string {
    const values = new Float32Array(7);
    const words = new Int32Array(values.buffer);
    let [high, low] = [0x243f6a88, 0x13198a2e];
    for (const body of Composite.allBodies(engine.world)) {
        const { position, positionPrev, angle } = body;
        const frames = framesOf(body);
        values[0] = position.x + 0;
        values[1] = position.y + 0;
        values[2] = angle + 0;
        values[3] = (position.x - positionPrev.x) / frames;
        values[4] = (position.y - positionPrev.y) / frames;
        values[5] = (angle - body.anglePrev) / frames;
        values[6] = body.isSleeping ? 1 : 0;
        // Each step is a bijection of both halves, so a change to one word always changes the digest.
        for (const word of words) {
            high = Math.imul(high ^ word, 0x85ebca6b);
            high ^= high >>> 15;
            low = Math.imul(low ^ high, 0xc2b2ae35);
            low ^= low >>> 13;
        }
    }
    return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
