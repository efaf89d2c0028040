import { CODING_AGENTS, type CodingAgentName } from "@whytrail/coding-agents";
import { type HookOptions, type InitResult, init } from "@whytrail/setup";
import type { Command } from "commander";
import { agentOption, printAgentSteps } from "../agent-option.ts";
import { examples, workingDir } from "../command.ts";
import { INSTALLATION } from "../installation.ts";
import { paint, print, printable, printJson, tell } from "../output.ts";
import { printChanges } from "../print-changes.ts";

const LAYOUT_REASONS: Record<InitResult["layoutFrom"], string> = {
  config: "as .context/config.json says",
  remote: "so that pull requests do not conflict",
  "no-remote": "because this repository has no remote. Once it has one, the layout becomes split",
};

const HOOK_METHODS: Record<InitResult["hooks"], string> = {
  husky: "through husky, so they reach every teammate who has whytrail",
  lefthook: "through lefthook's config",
  folder: "in git's hooks folder, beside any that were there",
  forwarded:
    "in a folder of this repository's own, which also runs the hooks that you have. Their folder is shared with " +
    "other repositories (--shared-hooks writes there), emptied by simple-git-hooks, or not checked out",
};

export function registerInit(program: Command): void {
  program
    .command("init")
    .summary("start keeping decisions in this repository")
    .description(
      "Create .context/ and install the git hooks. It adds only what is missing, and commits nothing.",
    )
    .addOption(agentOption())
    .option("--husky", "set husky up too, so that the hooks reach the whole team")
    .option("--shared-hooks", "write into core.hooksPath even if other repositories use that folder")
    .option("--json", "print what was done as JSON")
    .addHelpText(
      "after",
      examples("whytrail init", "whytrail init --husky", "whytrail init --agent claude --agent codex"),
    )
    .action(
      async (options: HookOptions & { agent?: CodingAgentName[]; json?: boolean }, command: Command) => {
        const result = await init(workingDir(command), INSTALLATION, options);
        if (options.json) printJson(result);
        else printResult(result);
        if (!options.json) printAgentSteps(options.agent ?? []);
        for (const warning of result.warnings) tell(`whytrail: ${warning}`);
      },
    );
}

function printResult({ changes, hooks, layout, layoutFrom }: InitResult): void {
  print(
    paint(
      "bold",
      changes.length > 0 ? "whytrail is set up." : "whytrail was set up already. Nothing changed.",
    ),
  );
  printChanges(changes);
  const files =
    layout === "single"
      ? "one file, .context/history/commits.jsonl"
      : "a file an entry, in .context/history/entries/";
  print(`\nHooks   ${HOOK_METHODS[hooks]}.`);
  print(`Layout  ${layout} (${files}), ${LAYOUT_REASONS[layoutFrom]}.`);
  const isShared = (path: string): boolean => !/^(\.git\/|\/|\.\.|[A-Z]:)/.test(path);
  const written = changes.filter(
    ({ action, target }) => ["created", "updated"].includes(action) && isShared(target),
  );
  // Suggest adding a whole top folder, except an agent's, which also holds the user's private files.
  const agentFiles = Object.values(CODING_AGENTS).flatMap(({ settings }) => settings.map(({ file }) => file));
  const whole = (path: string) => (agentFiles.includes(path) ? path : path.split("/")[0]);
  const toAdd = [...new Set(written.map(({ target }) => whole(target)))].join(" ");
  print(`\n${paint("bold", "Next")}`);
  if (toAdd) print(`  git add ${printable(toAdd)} && git commit -m "chore: keep decisions with whytrail"`);
  print('  whytrail log "what you chose, and why"   optional; then commit as usual');
  print('  whytrail search "why …?"                 ask; the commits that you have count too');
  print("  whytrail meaning on                      optional; also finds answers in other words");
  print("  whytrail dashboard                       the same, in a browser");
  if (hooks === "husky")
    print("\nPin it for the team: npm install --save-dev husky <the git URL or tarball of whytrail>");
}
