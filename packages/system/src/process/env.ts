const MARKERS = "WHYTRAIL_PROCESS_MARKERS";
const MARKERS_IN_TEXT = new RegExp(`(?:^|[\\0 ])${MARKERS}=([\\w,-]*)`, "g");

const NOT_INHERITED = new Set([
  // A child would take itself for part of the agent that started whytrail.
  "CLAUDECODE",
  "CLAUDE_CODE_SESSION_ID",
  "CODEX_THREAD_ID",
  "COPILOT_AGENT_SESSION_ID",
  "CURSOR_AGENT",
  "CURSOR_CONVERSATION_ID",
  "GEMINI_CLI",
  "GEMINI_CLI_TRUST_WORKSPACE",
  "GEMINI_SESSION_ID",
  "OPENCODE",
  "OPENCODE_SESSION_ID",
  // Set inside a hook or an alias, these would aim the child's git at another repository than its folder's.
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_DIR",
  "GIT_GRAFT_FILE",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_NAMESPACE",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_QUARANTINE_PATH",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
]);

/** A copy of `env` without the variables that belong to the agent or the git command that started this process. */
export function childEnv<Env extends Record<string, string | undefined>>(env: Env): Env {
  const kept = { ...env };
  for (const name of Object.keys(kept)) if (NOT_INHERITED.has(name.toUpperCase())) delete kept[name];
  return kept;
}

/** Outer markers are kept, so that ending a run also ends the runs that it started. */
export function withMarker(env: NodeJS.ProcessEnv, marker: string): NodeJS.ProcessEnv {
  const outer = env[MARKERS] ?? process.env[MARKERS];
  return { ...env, [MARKERS]: outer ? `${outer},${marker}` : marker };
}

/** `environment` is another process's, as /proc or `ps` gives it. */
export function hasMarker(environment: string, marker: string): boolean {
  return [...environment.matchAll(MARKERS_IN_TEXT)].some(([, list]) => list?.split(",").includes(marker));
}
