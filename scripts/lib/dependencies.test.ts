import { expect, test } from "vitest";
import { isOutdated, readLockfile } from "./dependencies.mjs";

const locked = {
  "": { version: "0.1.0" },
  "node_modules/zod": { version: "4.6.7" },
  "node_modules/fsevents": { version: "2.3.3", optional: true },
};

test.each([
  ["nothing installed", {}, true],
  ["an older version", { "node_modules/zod": { version: "4.6.6" } }, true],
  ["all but another platform's package", { "node_modules/zod": { version: "4.6.7" } }, false],
  ["an older optional package", { ...locked, "node_modules/fsevents": { version: "2.3.2" } }, true],
])("outdated with %s", (_, installed, outdated) => {
  expect(isOutdated(locked, installed)).toBe(outdated);
});

const lockfile = readLockfile("package-lock.json");

test("the lockfile names no registry, so it works with any", () => {
  expect(Object.keys(lockfile).filter((path) => lockfile[path].resolved && !lockfile[path].link)).toEqual([]);
});

test("the lockfile holds the optional packages of every platform", () => {
  const names = new Set(Object.keys(lockfile).map((path) => path.split("node_modules/").at(-1)));
  const optional = Object.values(lockfile).flatMap((entry) => Object.keys(entry.optionalDependencies ?? {}));
  expect(optional).toEqual(expect.arrayContaining(["@next/swc-darwin-arm64", "@esbuild/win32-x64"]));
  expect(optional.filter((name) => !names.has(name))).toEqual([]);
});
