import type { Layer, Stage } from "./stage";

function heading(layer: Layer, scope: "row" | "col"): HTMLElement {
    const cell = Object.assign(document.createElement("th"), { scope, textContent: layer.name });
    cell.style.color = layer.color;
    return cell;
}

function checkbox(stage: Stage, a: Layer, b: Layer): HTMLElement {
    const verdict = stage.groupVerdict(a, b);
    const box = Object.assign(document.createElement("input"), {
        type: "checkbox",
        checked: verdict ?? (a.mask & b.category) !== 0,
        disabled: verdict !== undefined,
    });
    box.setAttribute("aria-label", `${a.name} and ${b.name}`);
    box.addEventListener("change", () => {
        stage.setColliding(a, b, box.checked);
    });
    return box;
}

/** Collision is mutual, so the grid is a triangle with one checkbox for each pair of layers. */
export function showLayerGrid(table: HTMLTableElement, stage: Stage): void {
    table.replaceChildren();
    table.insertRow().append(document.createElement("td"), ...stage.layers.map((layer) => heading(layer, "col")));
    stage.layers.forEach((layer, index) => {
        const row = table.insertRow();
        row.append(heading(layer, "row"));
        for (const other of stage.layers.slice(0, index + 1)) {
            const cell = row.insertCell();
            cell.append(checkbox(stage, layer, other));
            if (stage.groupVerdict(layer, other) !== undefined) {
                cell.title = "A shared group decides this, whatever the masks say.";
                cell.append(Object.assign(document.createElement("small"), { textContent: "group" }));
            }
        }
    });
}
