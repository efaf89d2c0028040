import {
  type Dependency,
  dependencyTable,
  type ManifestFormat,
  parseToml,
  valueAt,
  valuesOf,
} from "./manifest.ts";

/** Name, extras, then versions or `@ url`. A bare URL, a path or an option does not match. */
const REQUIREMENT = /^([A-Za-z0-9][\w.-]*) ?(?:\[[^\]]*\] ?)?(?:\(?([<>=!~][^;)]*)\)? ?|(@ ?\S+) ?)?(?:;|$)/;

/** Python treats `Foo_Bar` and `foo-bar` as one name. */
const normalised = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

function requirement(line: unknown): Dependency[] {
  if (typeof line !== "string") return [];
  const bare = line.replace(/\s+/g, " ").trim();
  const egg = /^[^#\s]+(?: [^#\s]+)?#egg=([\w.-]+)/.exec(bare)?.[1];
  if (egg) return [[normalised(egg), `@ ${bare}`]];
  const [, name, versions, url] = REQUIREMENT.exec(bare.replace(/ (?:#|--).*/, "")) ?? [];
  if (!name || /\.(?:whl|zip|gz)$/.test(name)) return [];
  return [[normalised(name), url ?? versions?.replaceAll(" ", "") ?? ""]];
}

export const requirementsTxt: ManifestFormat = {
  path: /(?:^|[/_.-])requirements(?:[-_./][\w.-]{1,60})?\.(?:txt|in)$/,
  parse: (text) =>
    text
      .replace(/\\\r?\n/g, " ")
      .split(/[\r\n]/)
      .flatMap(requirement),
};

export const pyprojectToml: ManifestFormat = {
  path: /(?:^|\/)pyproject\.toml$/,
  parse(text) {
    const manifest = parseToml(text);
    const lists = [
      valueAt(manifest, "project", "dependencies"),
      ...valuesOf(valueAt(manifest, "project", "optional-dependencies")),
      ...valuesOf(manifest["dependency-groups"]),
      valueAt(manifest, "build-system", "requires"),
      valueAt(manifest, "tool", "uv", "dev-dependencies"),
      ...valuesOf(valueAt(manifest, "tool", "pdm", "dev-dependencies")),
    ];
    const poetry = valueAt(manifest, "tool", "poetry");
    const tables = [poetry, ...valuesOf(valueAt(poetry, "group"))].map((scope) =>
      valueAt(scope, "dependencies"),
    );
    return [
      ...lists.flatMap(valuesOf).flatMap(requirement),
      ...[...tables, valueAt(poetry, "dev-dependencies")]
        .flatMap(dependencyTable)
        .filter(([name]) => name !== "python")
        .map(([name, wanted]): Dependency => [normalised(name), wanted]),
    ];
  },
};
