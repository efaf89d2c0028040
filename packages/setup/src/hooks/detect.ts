import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { filesNotCheckedOut } from "@whytrail/history";
import { isInside, pathWithin } from "@whytrail/system";
import { forwardingFolder } from "./forward.ts";
import { lefthookConfig } from "./lefthook-config.ts";

/** Where this repository's hooks are, and who manages them. */
export interface HookSetup {
  /** The folder that git uses, or would use but for our forwarders. */
  folder: string;
  /** `team` is a folder in the work tree; `shared` is one that other repositories may use. */
  place: "local" | "team" | "shared";
  isForwarded: boolean;
  /** A sparse checkout leaves out the hooks that the team has committed. */
  isLeftOut: boolean;
  /** husky's folder of scripts, and whether git runs them yet. */
  husky?: { folder: string; isActive: boolean };
  lefthookConfig?: string;
}

const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

export async function detectHooks(repo: Repo): Promise<HookSetup> {
  const settings = await gitRecords(repo.root, ["config", "-z", "--path", "--get-all", "core.hooksPath"], {
    okCodes: [1],
  });
  const paths = settings.map((path) => resolve(repo.root, path));
  const folder = paths.findLast((path) => path !== forwardingFolder(repo)) ?? join(repo.commonDir, "hooks");
  const effective = resolve(repo.root, await git(repo.root, ["rev-parse", "--git-path", "hooks"]));
  const isIn = (parent: string): boolean => isInside(real(parent), real(folder));
  const place = isIn(repo.commonDir) ? "local" : isIn(repo.root) ? "team" : "shared";
  const committed =
    place === "team" ? pathWithin(real(repo.root), real(folder))?.replace(/\/_$/, "") : ".husky";
  const isLeftOut = filesNotCheckedOut(repo.root, committed || ".husky").size > 0;
  const setup: HookSetup = { folder, place, isForwarded: effective === forwardingFolder(repo), isLeftOut };
  const isHusky9 =
    basename(folder) === "_" && (existsSync(join(folder, "h")) || basename(dirname(folder)) === ".husky");
  if (place === "team" && isHusky9) {
    return { ...setup, husky: { folder: dirname(folder), isActive: existsSync(join(folder, "h")) } };
  }
  const lefthook = lefthookConfig(repo.root);
  if (lefthook && place !== "shared") return { ...setup, lefthookConfig: lefthook };
  // A fresh clone has husky's scripts, but git runs them only after `npm install`.
  const scripts = join(repo.root, ".husky");
  return place !== "team" && existsSync(scripts)
    ? { ...setup, husky: { folder: scripts, isActive: false } }
    : setup;
}
