import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { detectHooks, type HookSetup } from "../hooks/detect.ts";
import { hookFileName, isExecutable, readHook } from "../hooks/folder.ts";
import { forwardingFolder } from "../hooks/forward.ts";
import { runsOurRc } from "../hooks/lefthook.ts";
import { HOOK_NAMES, type HookName, hasOurLine, INDEX_HOOK } from "../hooks/line.ts";
import { hasMergeDriver, linkedHome } from "../link.ts";
import { type Check, ok, RUN_FIX } from "./check.ts";

/** Follows the path that git takes, to see whether it reaches our line. */
function whyNotReached(repo: Repo, setup: HookSetup, hook: HookName): string | undefined {
  const folder = setup.isForwarded ? forwardingFolder(repo) : setup.folder;
  const path = join(folder, hook);
  const text = readHook(path);
  if (text === undefined) return `${hook}: there is none in ${folder}`;
  if (!isExecutable(path)) return `${hook}: ${path} is not executable`;
  // Git for Windows reads the first line itself. Elsewhere the system looks for "sh\r".
  if (process.platform !== "win32" && /^#![^\n]*\r\n/.test(text))
    return `${hook}: ${path} cannot start with CRLF line ends; give it eol=lf in .gitattributes and check it out again`;
  if (setup.lefthookConfig && runsOurRc(repo.root, text)) return undefined;
  const script = setup.husky?.isActive
    ? join(setup.husky.folder, hook)
    : join(folder, hookFileName(folder, hook));
  return hasOurLine(readHook(script)) ? undefined : `${hook}: ${script} lacks whytrail's line`;
}

export const hooksCheck: Check = {
  id: "hooks",
  title: "Hooks",
  async run(repo) {
    const setup = await detectHooks(repo);
    const details = HOOK_NAMES.flatMap((hook) => whyNotReached(repo, setup, hook) ?? []);
    const home = linkedHome(repo);
    if (!home) details.push("this clone is not linked to an installed whytrail");
    else if (!existsSync(join(home, "run.sh"))) details.push(`whytrail is no longer in ${home}`);
    if (details.length > 0)
      return { status: "fail", summary: "Commits are not being recorded.", details, advice: RUN_FIX };
    const switches = [
      "WHYTRAIL",
      ...(setup.husky ? ["HUSKY"] : []),
      ...(setup.lefthookConfig ? ["LEFTHOOK"] : []),
    ];
    const off = switches.find((name) => process.env[name] === "0");
    if (off)
      return { status: "warn", summary: `${off}=0 skips the hooks in this shell.`, advice: `Unset ${off}.` };
    const aid = whyNotReached(
      repo,
      { folder: setup.folder, place: setup.place, isForwarded: setup.isForwarded },
      INDEX_HOOK,
    );
    if (aid) {
      const summary = `Git does not run ${INDEX_HOOK}, which helps to keep notes with their work.`;
      return { status: "warn", summary, details: [aid], advice: RUN_FIX };
    }
    if (!(await hasMergeDriver(repo))) {
      const summary = "The merge driver is missing, so a pick or a revert may drag other entries along.";
      return { status: "warn", summary, advice: RUN_FIX };
    }
    const through = setup.husky?.isActive
      ? ", through husky"
      : setup.lefthookConfig
        ? ", through lefthook"
        : "";
    return ok(`Git runs all our hooks${through}.`);
  },
};
