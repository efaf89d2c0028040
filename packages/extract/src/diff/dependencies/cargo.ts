import { dependencyTable, type ManifestFormat, parseToml, valueAt, valuesOf } from "./manifest.ts";

const SECTIONS = ["dependencies", "dev-dependencies", "build-dependencies"];

export const cargoToml: ManifestFormat = {
  path: /(?:^|\/)Cargo\.toml$/,
  parse(text) {
    const manifest = parseToml(text);
    return [manifest, manifest.workspace, ...valuesOf(manifest.target)].flatMap((scope) =>
      SECTIONS.flatMap((section) => dependencyTable(valueAt(scope, section))),
    );
  },
};
