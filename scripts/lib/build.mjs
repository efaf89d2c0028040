import { rmSync } from "node:fs";
import { join } from "node:path";
import { thirdPartyNotices } from "./notices.mjs";
import { dist, root } from "./paths.mjs";
import { replaceFile } from "./replace-file.mjs";
import { runTool } from "./run.mjs";
import { syncFolder } from "./sync-folder.mjs";

/**
 * Each folder of dist/, and the workspace that builds it into a dist/ of its own. turbo rebuilds a part when its source
 * changes, or that of a workspace that its package.json names. So every import must be named there, which
 * workspaces.test.ts checks.
 */
const PARTS = { cli: "apps/cli", lib: "packages/api", web: "apps/web", hooks: "hooks" };

/** @param {import("./run.mjs").RunOptions} [options] */
export async function build(options) {
  // turbo restores a cached build over what is there, which would leave another build's chunks behind.
  for (const workspace of Object.values(PARTS)) {
    rmSync(join(root, workspace, "dist"), { recursive: true, force: true });
  }
  await runTool("turbo", ["run", "build"], options);
  for (const [part, workspace] of Object.entries(PARTS)) {
    syncFolder(join(root, workspace, "dist"), join(dist, part));
  }
  replaceFile(join(dist, "THIRD-PARTY-NOTICES.txt"), thirdPartyNotices());
}
