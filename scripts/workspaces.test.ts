import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { describe, expect, test } from "vitest";
import { root } from "./lib/paths.mjs";

/** A workspace may import those in the rows below its own. */
const LAYERS = [
  // Only tests import it, from any layer.
  ["testing"],
  ["cli"],
  ["web", "api"],
  ["run-kinds", "setup"],
  ["debug", "workflow"],
  ["debate", "review", "drafting"],
  ["workspace"],
  ["engine"],
  ["agents", "search", "import", "hooks"],
  ["capture"],
  ["conversations", "check"],
  ["entry-builder"],
  ["extract", "coding-agents"],
  ["history"],
  ["redact"],
  ["git", "meaning"],
  ["system"],
].map((row) => row.map((name) => `@whytrail/${name}`));
/** These are built into programs or the library, and nothing imports them. */
const ENDS = ["@whytrail/cli", "@whytrail/api", "@whytrail/hooks"];

const layerOf = (name) => LAYERS.findIndex((row) => row.includes(name));
const within = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name[0] !== ".")
    .map((name) => `${folder}/${name}`);

function importsIn(source) {
  return readdirSync(source, { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .flatMap((path) => {
      const file = join(source, path);
      const isTest = /\.test\.ts$|fixtures/.test(path);
      const found = readFileSync(file, "utf8").matchAll(
        /(?:^(?:import|export|\}) (?:[^"'`\n]*from )?|import\()"([^"\n]+)"/gm,
      );
      return [...found].map(([, target]) => ({ file, isTest, target }));
    });
}

describe.each([...within("apps"), ...within("packages"), "hooks"])("%s", (workspace) => {
  const folder = join(root, workspace);
  const { name, dependencies = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const imports = importsIn(join(folder, "src"));
  const declared = Object.keys(dependencies).filter((other) => other.startsWith("@whytrail/"));

  // turbo knows what to rebuild from the manifests alone, while npm lets any workspace import any other.
  test("declares the workspaces it imports", () => {
    const imported = imports.flatMap(
      ({ isTest, target }) => (!isTest && /^@whytrail\/[\w-]+/.exec(target)?.[0]) || [],
    );
    const known = [name, ...declared];
    expect(imports).not.toEqual([]);
    expect([...new Set(imported)].filter((other) => !known.includes(other))).toEqual([]);
  });

  test("depends only on the layers below it", () => {
    expect(LAYERS.flat()).toContain(name);
    expect(declared.filter((other) => layerOf(other) <= layerOf(name) || ENDS.includes(other))).toEqual([]);
  });

  test("has no relative import that leaves it", () => {
    const leaves = ({ file, target }) =>
      target.startsWith(".") && !join(dirname(file), target).startsWith(folder + sep);
    // The published package's version is in the root's manifest alone.
    const isManifest = ({ file, target }) => join(dirname(file), target) === join(root, "package.json");
    expect(imports.filter((one) => leaves(one) && !isManifest(one))).toEqual([]);
  });
});
