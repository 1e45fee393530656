// Writes a program that uses every name, field and function of @types/matter-js, in every way that those types allow.
import { readFileSync } from "node:fs";
import ts from "typescript";

const DECLARATIONS = require.resolve("matter-js-types/index.d.ts");

function parameterList(declaration: ts.SignatureDeclarationBase): string {
    const generics = declaration.typeParameters?.map((parameter) => parameter.getText()).join(", ");
    return `${generics ? `<${generics},>` : ""}(${declaration.parameters.map((each) => each.getText()).join(", ")})`;
}

function call(owner: string, method: ts.MethodDeclaration): string {
    const given = method.parameters.map((each) => `${each.dotDotDotToken ? "..." : ""}${each.name.getText()}`);
    // carom's Common.isArray and its like are type guards.
    const result = method.type && !ts.isConditionalTypeNode(method.type) ? method.type.getText() : "void";
    const expression = `${owner}.${method.name.getText()}(${given.join(", ")})`;
    return result === "void"
        ? `void (${parameterList(method)} => { ${expression}; });`
        : `void (${parameterList(method)}: ${result} => ${expression});`;
}

function access(owner: string, field: ts.PropertyDeclaration | ts.PropertySignature, generics: string): string[] {
    const name = field.name.getText();
    const stated = field.type?.getText() ?? "unknown";
    const type = field.questionToken ? `undefined | (${stated})` : stated;
    // carom's options take more than these types do, so reading one can give more.
    const readable = !/Definition$|^IRunnerOptions/.test(owner);
    const writable = !field.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ReadonlyKeyword);
    return [
        ...(readable
            ? [`void (${generics}(of: ${owner}) => { const value: ${type} = of.${name}; return value; });`]
            : []),
        ...(writable ? [`void (${generics}(of: ${owner}, value: ${type}) => { of.${name} = value; });`] : []),
    ];
}

function uses(declaration: ts.ClassDeclaration | ts.InterfaceDeclaration): string[] {
    const name = declaration.name?.text ?? "";
    const [owner, generics] = declaration.typeParameters ? [`${name}<T>`, "<T,>"] : [name, ""];
    const members: readonly ts.Node[] = declaration.members;
    return [
        `void (${generics}(of: ${owner}) => of);`,
        ...members.flatMap((member) => {
            if (ts.isMethodDeclaration(member)) {
                return member.name.getText().startsWith("_") ? [] : [call(name, member)];
            }
            return ts.isPropertyDeclaration(member) || ts.isPropertySignature(member)
                ? access(owner, member, generics)
                : [];
        }),
    ];
}

export function programForEveryType(moduleName: string): string {
    const source = ts.createSourceFile("", readFileSync(DECLARATIONS, "utf8"), ts.ScriptTarget.Latest, true);
    const { statements } = source.statements.find(ts.isModuleDeclaration)?.body as ts.ModuleBlock;
    const names = statements.map((statement) => (statement as ts.DeclarationStatement).name?.getText());
    const lines = statements.flatMap((statement) =>
        ts.isClassDeclaration(statement) || ts.isInterfaceDeclaration(statement) ? uses(statement) : [],
    );
    const oneLineEach = lines.map((line) => line.replace(/\/\*.*?\*\/|\/\/.*?\n/gs, "").replace(/\s+/g, " "));
    return [`import { ${names.join(", ")} } from "${moduleName}";`, ...oneLineEach].join("\n");
}
