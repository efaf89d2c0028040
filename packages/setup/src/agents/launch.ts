// Teams commit these commands, so they name no machine's path, and every later release must go on honouring them.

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
  const { args } = Object(server) as { args?: unknown };
  return Array.isArray(args) && args.includes(FIND_AND_RUN);
}

/** Claude Code takes exit 2 as "block the edit" and shows other failures, so this never fails. */
export const PRE_EDIT_COMMAND =
  'cd "$CLAUDE_PROJECT_DIR" && PATH="$PWD/node_modules/.bin:$PATH" whytrail pre-edit 2>/dev/null || true';
