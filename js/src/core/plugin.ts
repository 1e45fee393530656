import { Common } from "./common";
import type { Loose } from "./loose";

/** Something that plugins are installed on: Matter itself, or another plugin. */
export interface PluginHost {
    name: string;
    version: string;
    uses?: (Plugin | string)[];
    used?: string[];
}

export interface Plugin extends PluginHost {
    /** What it is meant for, as in "matter-js@^0.20.0". */
    for?: string;
    install(host?: Loose): void;
}

export type Dependency = string | { name: string; range: string } | { name: string; version: string };

interface Version {
    isRange: boolean;
    /** This and `prerelease` are undefined if the text has none, whatever their types say. */
    version: string;
    range: string;
    operator: string;
    major: number;
    minor: number;
    patch: number;
    parts: number[];
    prerelease: string;
    /** Orders versions. */
    number: number;
}

function install(host: PluginHost, name: string): void {
    const plugin = Plugin.resolve(name);
    if (!plugin || Plugin.isUsed(host, name)) {
        return;
    }
    if (!Plugin.isFor(plugin, host)) {
        Common.warn(
            `Plugin.use: ${Plugin.toString(plugin)} was written for ${plugin.for ?? ""}, not ${Plugin.toString(host)}`,
        );
    }
    plugin.install(host);
    (host.used ??= []).push(name);
}

function requirement(host: PluginHost, dependency: Plugin | string): string {
    if (Plugin.isPlugin(dependency)) {
        Plugin.register(dependency);
    }
    const { name, range } = Plugin.dependencyParse(dependency);
    const found = Plugin.resolve(name);
    if (!found || !Plugin.versionSatisfies(found.version, range)) {
        Common.warn(`Plugin.use: ${Plugin.toString(host)} needs ${name}@${range}, which is not registered`);
    }
    return name;
}

export const Plugin = {
    _registry: {} as Partial<Record<string, Plugin>>,

    /** Of two plugins with one name, the newer stays. */
    register(plugin: Plugin): Plugin {
        const complete: boolean = [plugin].every(Plugin.isPlugin);
        if (!complete) {
            Common.warn(`Plugin.register: ${Plugin.toString(plugin)} needs a name, a version and an install function`);
        }
        const known = Plugin._registry[plugin.name];
        if (!known || Plugin.versionParse(plugin.version).number > Plugin.versionParse(known.version).number) {
            Plugin._registry[plugin.name] = plugin;
        }
        return plugin;
    },

    resolve: (dependency: PluginHost | string): Plugin | undefined =>
        Plugin._registry[Plugin.dependencyParse(dependency).name],

    toString: (plugin: Partial<PluginHost> | string): string =>
        typeof plugin === "string" ? plugin : `${plugin.name ?? "anonymous"}@${plugin.version ?? "0.0.0"}`,

    isPlugin(value: unknown): value is Plugin {
        const plugin = value as Partial<Plugin> | null;
        return Boolean(plugin?.name && plugin.version && plugin.install);
    },

    isUsed: (host: PluginHost, name: string): boolean => host.used?.includes(name) ?? false,

    isFor(plugin: Plugin, host: Partial<PluginHost>): boolean {
        const { name, range } = Plugin.dependencyParse(plugin.for ?? host.name ?? "");
        return name === host.name && Plugin.versionSatisfies(host.version ?? "*", range);
    },

    /** Installs each plugin once, after those that it uses. */
    use(given: Partial<PluginHost>, plugins: (Plugin | string)[] = []): void {
        const host = given as PluginHost;
        host.uses = [...(host.uses ?? []), ...plugins];
        for (const name of Common.topologicalSort(Plugin.dependencies(host))) {
            if (name !== host.name) {
                install(host, name);
            }
        }
    },

    /** The names that the host uses, and that those use in turn. */
    dependencies(host: PluginHost | Dependency, graph: Record<string, string[]> = {}): Record<string, string[]> {
        const { name } = Plugin.dependencyParse(host);
        if (!(name in graph)) {
            const user = typeof host === "string" ? Plugin.resolve(host) : (host as PluginHost);
            graph[name] = user?.uses?.map((dependency) => requirement(user, dependency)) ?? [];
            graph[name].forEach((dependency) => Plugin.dependencies(dependency, graph));
        }
        return graph;
    },

    dependencyParse(dependency: Dependency): { name: string; range: string } {
        if (typeof dependency !== "string") {
            return { name: dependency.name, range: "range" in dependency ? dependency.range : dependency.version };
        }
        const at = dependency.lastIndexOf("@");
        return at > 0
            ? { name: dependency.slice(0, at), range: dependency.slice(at + 1) }
            : { name: dependency, range: "*" };
    },

    /** Reads "1.2.3", "*", or a version after one of ^ ~ > >=. */
    versionParse(range: string): Version {
        const match: Partial<Record<string, string>> | undefined =
            /^(?<operator>\*|\^|~|>=?)?\s*(?<version>\d+\.\d+\.\d+)?(?<prerelease>-[\w.+-]+)?$/.exec(range)?.groups;
        if (!match) {
            Common.warn(`Plugin.versionParse: "${range}" is not a version or a range`);
        }
        const { operator = "", version, prerelease } = match ?? {};
        const parts = version?.split(".").map(Number) ?? [NaN, NaN, NaN];
        const [major, minor, patch] = parts;
        const number = (major * 1e4 + minor) * 1e4 + patch;
        const named = { version, prerelease } as Record<"version" | "prerelease", string>;
        return { isRange: operator !== "", ...named, range, operator, major, minor, patch, parts, number };
    },

    versionSatisfies(version: string, range = "*"): boolean {
        if (version === "*" || range === "*") {
            return true;
        }
        const have = Plugin.versionParse(version);
        const want = Plugin.versionParse(range);
        const newEnough = have.number >= want.number;
        const agreesThrough = (last: number): boolean =>
            want.parts.every((part, i) => i > last || part === have.parts[i]);
        switch (want.operator) {
            case ">":
                return have.number > want.number;
            case ">=":
                return newEnough;
            case "~":
                return newEnough && agreesThrough(1);
            case "^":
                return newEnough && agreesThrough(want.major > 0 ? 0 : want.minor > 0 ? 1 : 2);
            default:
                return version === range;
        }
    },
};
