import { cpSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { bareProject, succeeded } from "./project.ts";

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const MODULES = fromRoot("node_modules");
export const BUILT_CLI = fromRoot("dist/cli/whytrail.cjs");
export const LEFTHOOK = join(
  dirname(
    createRequire(import.meta.url).resolve(`lefthook-${process.platform}-${process.arch}/package.json`),
  ),
  "bin/lefthook",
);

/** The PATH of someone who has only these programs besides the system's, and so no whytrail unless it is named. */
export function pathWith(repo, programs) {
  for (const [name, target] of Object.entries(programs)) repo.hook(name, `exec '${target}' "$@"`, "../bin");
  repo.sandbox.env.PATH = join(repo.sandbox.dir, "bin") + delimiter + repo.sandbox.env.PATH;
}

export const runHusky = (repo) => succeeded(repo.run(process.execPath, [join(MODULES, "husky/bin.js")]));

/** A project whose whytrail only writes down when each of its steps is called. `calls` takes what is new. */
export function watchedProject(ending = "") {
  const repo = bareProject();
  const dist = join(repo.sandbox.dir, "dist");
  cpSync(fromRoot("dist/cli"), join(dist, "cli"), { recursive: true });
  cpSync(fromRoot("dist/hooks"), join(dist, "hooks"), { recursive: true });
  symlinkSync(MODULES, join(dist, "node_modules"));
  repo.write({
    "../calls": "",
    "../dist/hooks/enter.sh": `[ "$whytrail_hook" != pre-commit ] || set -- $(git show :a.txt 2>/dev/null)
echo "$whytrail_hook" "$@" >> ../calls\n${ending}\n`,
  });
  const calls = () => {
    const lines = repo.read("../calls").split("\n").filter(Boolean);
    repo.write({ "../calls": "" });
    return lines;
  };
  const init = () => succeeded(repo.run(process.execPath, [join(dist, "cli/whytrail.cjs"), "init"]));
  return { repo, init, calls };
}

export const hooksCheck = (repo, ...args) =>
  JSON.parse(repo.whytrail(["doctor", "--json", ...args]).stdout).checks.find(({ id }) => id === "hooks");

export const runTool = (repo, name, ...args) => repo.run(join(MODULES, ".bin", name), args);
