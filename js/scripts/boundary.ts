// Writes both sides of the boundary: a header for native/, and src/wasm/boundary.ts.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { JOINT_KINDS, JOINT_LIMITS, type Parameters } from "../src/model/joint-kinds";
import { CHANGES, FUNCTIONS, ROWS, type Value } from "./boundary-table";

const NOTICE = "// Written by scripts/boundary.ts from scripts/boundary-table.ts. Do not edit.";

const CPP_TYPES: Record<Value, string> = {
    session: "Session*",
    saved: "Saved*",
    table: "TableId",
    int: "int",
    float: "float",
    bool: "bool",
    address: "const void*",
    void: "void",
};

const snake = (name: string): string => name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
const pascal = (name: string): string => name[0].toUpperCase() + name.slice(1);

function fieldsOf(row: string): { name: string; count: number }[] {
    return Array.from(row.matchAll(/(\w+)(?:\[(\d+)])?/g), (match) => ({
        name: match[1],
        count: Number(match.at(2) ?? 1),
    }));
}

function cppRow([table, row]: [string, string]): string {
    const fields = fieldsOf(row).map(({ name, count }) => `double ${snake(name)}${count > 1 ? `[${count}]` : ""}{};`);
    return `struct ${table}Row { ${fields.join(" ")} };`;
}

/** The wrapper calls a function that is only declared, so one that native/ lacks is a link error. */
function cppFunction([name, [parameters, result]]: [string, (typeof FUNCTIONS)[string]]): string {
    const list = Object.entries(parameters).map(([parameter, type]) => `${CPP_TYPES[type]} ${snake(parameter)}`);
    const signature = `${snake(name)}(${list.join(", ")})`;
    return `${CPP_TYPES[result]} ${signature};
#ifdef CAROM_WRITE_EXPORTS
extern "C" __attribute__((used, export_name("${name}"))) ${CPP_TYPES[result]} export_${signature} {
    return ${snake(name)}(${Object.keys(parameters).map(snake).join(", ")});
}
#endif`;
}

function cppFields(type: string, parameters: Parameters): string {
    const members = Object.keys(parameters).map((name) => `of.${snake(name.replace(/^point/, "anchor"))}`);
    return `void fields(auto& visit, ${type}& of) { visit(${members.join(", ")}); }`;
}

function header(): string {
    const kinds = Object.entries(JOINT_KINDS).map(([kind, parameters]) => ({
        type: `${pascal(kind)}Joint`,
        parameters,
    }));
    return `${NOTICE}
#pragma once
#include <carom/joints.hpp>
namespace carom::js {
struct Session;
struct Saved;
enum class TableId { ${Object.keys(ROWS).map(snake).join(", ")} };
namespace change { ${CHANGES.map((name, bit) => `inline constexpr int ${snake(name)} = ${1 << bit};`).join(" ")} }
${Object.entries(ROWS).map(cppRow).join("\n")}
${Object.entries(FUNCTIONS).map(cppFunction).join("\n")}
${kinds.map(({ type, parameters }) => cppFields(type, parameters)).join("\n")}
${cppFields("JointDef", JOINT_LIMITS)}
void with_joint_of_kind(int kind, auto use) {
    switch (kind) { ${kinds.map(({ type }, kind) => `case ${kind}: return use(${type}{});`).join(" ")} }
}
}
`;
}

function tsRow([table, row]: [string, string]): string {
    let size = 0;
    const fields = fieldsOf(row).map(({ name, count }) => `${pascal(name)} = ${(size += count) - count}`);
    return `export const enum ${table}Row { ${fields.join(", ")}, Size = ${size} }`;
}

function tsFunction([name, [parameters, result]]: [string, (typeof FUNCTIONS)[string]]): string {
    const list = Object.entries(parameters).map(([each, type]) => `${each}: ${type === "table" ? "Table" : "number"}`);
    return `    ${name}(${list.join(", ")}): ${result === "void" ? "void" : "number"};`;
}

function declarations(): string {
    return `${NOTICE}
export const enum Table { ${Object.keys(ROWS).join(", ")} }
export const enum Change { ${CHANGES.map((name, bit) => `${name} = ${1 << bit}`).join(", ")} }
${Object.entries(ROWS).map(tsRow).join("\n")}
export interface Exports {
    memory: WebAssembly.Memory;
    _initialize(): void;
${Object.entries(FUNCTIONS).map(tsFunction).join("\n")}
}
`;
}

/** A file that would stay the same keeps its date, so that nothing is compiled again. */
function update(file: string, text: string): void {
    if (!existsSync(file) || readFileSync(file, "utf8") !== text) {
        mkdirSync(path.dirname(file), { recursive: true });
        writeFileSync(file, text);
    }
}

export function writeBoundary(packageRoot: string): void {
    update(path.join(packageRoot, "build", "generated", "boundary.hpp"), header());
    update(path.join(packageRoot, "src", "wasm", "boundary.ts"), declarations());
}
