import { dependencyTable, type ManifestFormat, valueAt } from "./manifest.ts";

const SECTIONS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

export const packageJson: ManifestFormat = {
  path: /(?:^|\/)package\.json$/,
  parse(text) {
    const manifest: unknown = JSON.parse(text);
    return SECTIONS.flatMap((section) => dependencyTable(valueAt(manifest, section)));
  },
};
