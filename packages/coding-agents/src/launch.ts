// Teams commit these commands, so they name no machine's path, and every later release must go on honouring them.
import type { CodingAgentName } from "./agent-types.ts";
import type { HookMoment } from "./hook-types.ts";

export const SERVER_NAME = "whytrail";

/**
 * Runs the project's own whytrail, else the one on PATH. Agents start a server without a shell, Windows has no sh, and
 * npx may download; so this is Node. It has no `$`, which agents expand. Yarn's Plug'n'Play has no `node_modules/.bin`,
 * and needs a global install.
 */
const FIND_AND_RUN = [
  "process.env.PATH=[...module.paths.map(d=>d+'/.bin'),process.env.PATH].join(path.delimiter)",
  "process.exit(child_process.spawnSync('whytrail mcp',{shell:true,stdio:'inherit'}).status??1)",
].join(";");

export const SERVER = { command: "node", args: ["-e", FIND_AND_RUN] };

export function isOurServer(server: unknown): boolean {
  const { args, command } = Object(server) as { args?: unknown; command?: unknown };
  return [args, command].some((words) => Array.isArray(words) && words.includes(FIND_AND_RUN));
}

/** Finds "commit" in the payload's `command` alone, also where the tool's arguments are JSON inside a JSON string, or a list. */
const MENTIONS_COMMIT = 'command.?":.{0,2}"([^"]|[\\\\]")*commit|command.?": ?[[].*commit';

/** What a payload must hold for whytrail to be started, as an extended regular expression. */
const WORTH_STARTING: Partial<Record<HookMoment, string>> = {
  "before-shell": MENTIONS_COMMIT,
  "after-shell": MENTIONS_COMMIT,
};

/**
 * The shell line of a hook. `root` is a shell expression for the project's folder.
 *
 * - It always exits 0 and prints JSON: Copilot refuses the tool when a hook fails, and Cursor when it prints other text.
 * - The outer line is also valid in PowerShell and fish, where an agent may run it.
 * - Gemini CLI pastes the value of `$PATH` into its settings unquoted, but leaves `${PATH-}` alone.
 */
export function hookCommand(
  agent: CodingAgentName,
  moment: HookMoment,
  root = "$(git rev-parse --show-toplevel)",
): string {
  const payload = 'printf %s "$wt_call"';
  const onlyWith = WORTH_STARTING[moment];
  const isWorthIt = onlyWith ? `${payload} | grep -Eq "${onlyWith.replaceAll('"', '\\"')}" && ` : "";
  const run = `${payload} | PATH="${root}/node_modules/.bin:\${PATH-}" whytrail agent-hook ${agent} ${moment}`;
  const script = [
    "exec 2>/dev/null",
    "wt_call=$(cat)",
    `${isWorthIt}wt_reply=$(${run}) && [ -n "$wt_reply" ] || wt_reply={}`,
    'printf %s "$wt_reply"',
  ];
  return `sh -c '${script.join("; ")}'; exit 0`;
}

/** How long an agent waits for a hook before it goes on without it. */
export const HOOK_SECONDS = 10;
