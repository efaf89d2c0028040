import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "./lib/paths.mjs";

const within = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name[0] !== ".")
    .map((name) => `${folder}/${name}`);

// turbo knows what to rebuild from the manifests alone, while npm lets any workspace import any other.
test.each([...within("apps"), ...within("packages"), "hooks"])(
  "%s declares the workspaces it imports",
  (workspace) => {
    const { name, dependencies } = JSON.parse(readFileSync(join(root, workspace, "package.json"), "utf8"));
    const source = join(root, workspace, "src");
    const imported = readdirSync(source, { recursive: true })
      .filter((path) => /\.tsx?$/.test(path) && !/\.test\.ts$|fixtures/.test(path))
      .flatMap((path) => [
        ...readFileSync(join(source, path), "utf8").matchAll(/(?:from |import\()"(@whytrail\/[\w-]+)/g),
      ])
      .map((match) => match[1]);
    const known = [name, "@whytrail/testing", ...Object.keys(dependencies ?? {})];
    expect([...new Set(imported)].filter((other) => !known.includes(other))).toEqual([]);
  },
);
