/** Shallow copies of objects, arrays and maps, which can be written back into the very same objects. */
export class Memento {
    private readonly undo: (() => void)[] = [];

    /** Every field, or only those named. */
    fields<T extends object>(object: T, ...names: (keyof T)[]): void {
        const copy = names.length === 0 ? { ...object } : Object.fromEntries(names.map((name) => [name, object[name]]));
        this.undo.push(() => Object.assign(object, copy));
    }

    items(list: unknown[]): void {
        const copy = list.slice();
        this.undo.push(() => {
            list.length = copy.length;
            copy.forEach((item, i) => (list[i] = item));
        });
    }

    entries<Key, Value>(map: Map<Key, Value>): void {
        const copy = [...map];
        this.undo.push(() => {
            map.clear();
            copy.forEach(([key, value]) => map.set(key, value));
        });
    }

    /** Runs once what was remembered before this call is back. */
    afterwards(action: () => void): void {
        this.undo.push(action);
    }

    restore(): void {
        for (const step of this.undo) {
            step();
        }
    }
}
