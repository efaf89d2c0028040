import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { errorMessage, git, UserError } from "@whytrail/git";
import { listIfPresent } from "@whytrail/history";
import { type Changes, readBytes } from "../changes.ts";
import { sharedPath } from "../link.ts";
import { keepOriginal } from "../originals.ts";
import { HOOK_NAMES, hasOurLine, hookLine, withOurLine, withoutOurLine } from "./line.ts";

const HUSKY_RANGE = "^9.1.7";
/** Says that husky came with `init --husky`, and so goes with `uninstall`. */
const SET_UP_BY_US = "set-up-husky";

/** husky 9 runs `.husky/<hook>` with `sh -e`, executable or not, and rewrites only `.husky/_`. */
export function installInHusky(changes: Changes, folder: string): void {
  for (const hook of HOOK_NAMES) {
    const path = join(folder, hook);
    const script = readBytes(path) ?? "";
    const wanted = withOurLine(script, hookLine(hook, "team"));
    // The line ends in a comment, so it works with either line end.
    if (wanted.replaceAll("\r", "") !== script.replaceAll("\r", "")) changes.write(path, wanted, 0o755);
  }
}

export function removeFromHusky(changes: Changes, folder: string): void {
  for (const path of HOOK_NAMES.map((hook) => join(folder, hook))) {
    const script = readBytes(path) ?? "";
    if (!hasOurLine(script)) continue;
    if (withoutOurLine(script)) changes.write(path, withoutOurLine(script));
    else changes.remove(path);
  }
}

/** Runs husky's own installer, from the copy that comes with whytrail. */
export function setUpHusky(changes: Changes, currentFolder: string): void {
  const { repo } = changes;
  const inUse = listIfPresent(currentFolder).filter(
    (name) => /^[a-z0-9-]+$/.test(name) && !isOnlyOurs(join(currentFolder, name)),
  );
  if (inUse.length > 0) {
    throw new UserError(
      `husky would switch off the hooks in ${changes.shown(currentFolder)} (${inUse.join(", ")}). ` +
        "Move them to .husky/ first, or run `whytrail init` without --husky.",
    );
  }
  const isNew = !existsSync(join(repo.root, ".husky"));
  addToManifest(changes);
  const installer = join(dirname(createRequire(import.meta.url).resolve("husky")), "bin.js");
  const said = execFileSync(process.execPath, [installer], {
    cwd: repo.root,
    env: { ...process.env, HUSKY: "1" },
  });
  if (said.length > 0) throw new UserError(`husky could not be set up: ${said}`);
  changes.list.push({ action: "set", target: "core.hooksPath" });
  if (isNew) changes.write(sharedPath(repo, SET_UP_BY_US), "");
}

function isOnlyOurs(path: string): boolean {
  const script = readBytes(path) ?? "";
  return (
    hasOurLine(script) &&
    withoutOurLine(script)
      .split("\n")
      .every((line) => /^\s*(#|$)/.test(line))
  );
}

function addToManifest(changes: Changes): void {
  const path = join(changes.repo.root, "package.json");
  const before = readBytes(path);
  if (before === undefined) {
    changes.warnings.push(
      "There is no package.json, so each teammate has to run `whytrail init --husky` once.",
    );
    return;
  }
  const manifest = parseManifest(
    Buffer.from(before, "latin1")
      .toString()
      .replace(/^\uFEFF/, ""),
  );
  const prepare = manifest.scripts?.prepare;
  const hasHusky = manifest.devDependencies?.husky ?? manifest.dependencies?.husky;
  if (hasHusky && prepare?.includes("husky")) return;
  if (!prepare?.includes("husky"))
    manifest.scripts = { ...manifest.scripts, prepare: prepare ? `${prepare} && husky` : "husky" };
  if (!hasHusky) manifest.devDependencies = { ...manifest.devDependencies, husky: HUSKY_RANGE };
  const text = `${JSON.stringify(manifest, null, /^[ \t]+/m.exec(before)?.[0] ?? 2)}\n`;
  changes.write(
    path,
    Buffer.from(before.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text).toString("latin1"),
  );
  keepOriginal(changes, path, before);
}

type Manifest = Partial<Record<"scripts" | "dependencies" | "devDependencies", Record<string, string>>>;

function parseManifest(text: string): Manifest {
  try {
    return { ...JSON.parse(text) };
  } catch (error) {
    throw new UserError(
      `package.json is not valid JSON (${errorMessage(error)}). Correct it, then run this again.`,
    );
  }
}

/** Takes away a husky that `init --husky` set up, unless other hooks have come to use it. */
export async function undoHuskySetUp(changes: Changes): Promise<void> {
  const { repo } = changes;
  const marker = sharedPath(repo, SET_UP_BY_US);
  if (!existsSync(marker)) return;
  const folder = join(repo.root, ".husky");
  const others = listIfPresent(folder).filter((name) => name !== "_" && !isOnlyOurs(join(folder, name)));
  changes.remove(marker);
  if (others.length > 0) return;
  changes.remove(folder);
  await changes.run({ action: "unset", target: "core.hooksPath" }, () =>
    git(repo.root, ["config", "--local", "--unset", "core.hooksPath"], { okCodes: [5] }),
  );
}
