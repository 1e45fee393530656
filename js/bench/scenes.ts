// Scenes as plain lists, so that every engine builds the same one. Pixels, with y down.

export type Shape = { box: [width: number, height: number] } | { circle: number } | { sides: number; radius: number };

export interface Item {
    x: number;
    y: number;
    shape: Shape;
    fixed?: boolean;
    restitution?: number;
}

export interface Scene {
    name: string;
    steps: number;
    items: Item[];
    /** Each step is a game's whole frame: see play.ts. */
    game?: boolean;
}

function bin(width: number, height: number): Item[] {
    return [
        { x: 0, y: 50, shape: { box: [width + 200, 100] }, fixed: true },
        { x: -width / 2 - 50, y: -height / 2, shape: { box: [100, height] }, fixed: true },
        { x: width / 2 + 50, y: -height / 2, shape: { box: [100, height] }, fixed: true },
    ];
}

function pyramid(rows: number): Item[] {
    const size = 20;
    const items = bin(4000, 2000);
    for (let row = 0; row < rows; row++) {
        for (let i = 0; i < rows - row; i++) {
            items.push({ x: (i - (rows - row - 1) / 2) * size, y: -(row + 0.5) * size, shape: { box: [size, size] } });
        }
    }
    return items;
}

/** Boxes, circles and polygons in equal numbers, dropped into a bin. */
function pile(count: number, columns: number): Item[] {
    const pitch = 30;
    let seed = 1;
    const random = (low: number, high: number): number =>
        low + ((seed = (seed * 48271) % 2147483647) / 2147483647) * (high - low);
    const items = bin(columns * pitch + 20, 3000);
    for (let i = 0; i < count; i++) {
        const shapes: Shape[] = [
            { box: [random(14, 24), random(14, 24)] },
            { circle: random(7, 12) },
            { sides: Math.floor(random(3, 9)), radius: random(9, 13) },
        ];
        const x = ((i % columns) - (columns - 1) / 2) * pitch + random(-2, 2);
        items.push({ x, y: -pitch * (1 + Math.floor(i / columns)), shape: shapes[i % 3] });
    }
    return items;
}

function game(count: number, columns: number, steps: number): Scene {
    const items = pile(count, columns).map((item) => ({ ...item, restitution: 0.4 }));
    return { name: `whole frame of ${count.toLocaleString("en")}`, steps, items, game: true };
}

/** The game of 20 bodies, above a level that nothing touches. */
function level(tiles: number): Scene {
    const { items } = game(20, 10, 0);
    for (let i = 0; i < tiles; i++) {
        items.push({ x: 32 * (i % 200), y: 200 * (1 + Math.floor(i / 200)), shape: { box: [32, 32] }, fixed: true });
    }
    return { name: `whole frame of 20, and ${tiles.toLocaleString("en")} tiles`, steps: 3000, items, game: true };
}

export const SCENES: Scene[] = [
    game(20, 10, 20_000),
    game(200, 25, 3000),
    game(2000, 80, 400),
    level(2000),
    { name: "pyramid of 1,275", steps: 600, items: pyramid(50) },
    { name: "pile of 2,000", steps: 600, items: pile(2000, 50) },
];
