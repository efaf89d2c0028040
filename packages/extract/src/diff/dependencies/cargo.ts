import { at, dependencyTable, type ManifestFormat, parseToml, valuesOf } from "./manifest.ts";

const SECTIONS = ["dependencies", "dev-dependencies", "build-dependencies"];

export const cargoToml: ManifestFormat = {
  path: /(?:^|\/)Cargo\.toml$/,
  parse(text) {
    const manifest = parseToml(text);
    return [manifest, manifest.workspace, ...valuesOf(manifest.target)].flatMap((scope) =>
      SECTIONS.flatMap((section) => dependencyTable(at(scope, section))),
    );
  },
};
