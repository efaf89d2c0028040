import type { CodingAgent } from "../agent-types.ts";
import { readPayload } from "../hook-payload.ts";
import { HOOK_SECONDS, SERVER } from "../launch.ts";

const CONVERSATION = "OPENCODE_SESSION_ID";

/** OpenCode's hooks are plugins in its own process. It names no conversation to its commands, so this one does. */
const PLUGIN = `// Written by whytrail. \`whytrail init --agent opencode\` replaces this file, and \`whytrail uninstall\` removes it.
// prettier-ignore
export const Whytrail = async ({ directory, worktree }) => {
  const { exec } = await import("node:child_process");
  const { delimiter, join } = await import("node:path");
  const { env } = await import("node:process");

  // Any fault is an empty reply, which lets the tool run.
  const hook = (moment, payload) =>
    new Promise((resolve) => {
      const PATH = join(worktree, "node_modules", ".bin") + delimiter + env.PATH;
      const options = { cwd: directory, env: { ...env, PATH }, timeout: ${HOOK_SECONDS * 1000} };
      const child = exec(\`whytrail agent-hook opencode \${moment}\`, options, (error, out) => resolve(error ? "" : out));
      child.stdin.on("error", () => {}).end(JSON.stringify(payload));
    }).then(JSON.parse).catch(() => ({}));

  // By conversation. A subagent has one of its own.
  const briefs = new Map();
  const warnings = new Map();

  return {
    event: async ({ event }) => {
      if (event.type === "session.compacted") briefs.delete(event.properties?.sessionID);
    },
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (!sessionID) return;
      if (!briefs.has(sessionID)) briefs.set(sessionID, hook("start", { session_id: sessionID, cwd: directory, source: "clear" }));
      const reply = await briefs.get(sessionID);
      if (reply?.context) system.push(reply.context);
    },
    "shell.env": async ({ sessionID }, output) => {
      if (sessionID) output.env.${CONVERSATION} = sessionID;
    },
    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      const payload = { session_id: sessionID, cwd: directory, tool_input: args };
      if (/^(edit|multiedit|write|apply_patch)$/.test(tool)) {
        const reply = await hook("before-edit", payload);
        if (reply?.context) warnings.set(sessionID, [...(warnings.get(sessionID) ?? []), reply.context]);
      }
      if (tool !== "bash" || !/commit/.test(args?.command)) return;
      const reply = await hook("before-shell", payload);
      if (reply?.refusal) throw new Error(reply.refusal);
    },
    // Only a tool's result reaches the model. The warning of an edit that failed goes with the next result.
    "tool.execute.after": async ({ sessionID }, result) => {
      if (!warnings.has(sessionID) || typeof result?.output !== "string") return;
      result.output = [result.output, ...warnings.get(sessionID)].join("\\n\\n");
      warnings.delete(sessionID);
    },
  };
};
`;

export const opencode: CodingAgent = {
  name: "opencode",
  title: "OpenCode",
  program: "opencode",
  producer: "opencode",
  variables: { marker: "OPENCODE", conversation: CONVERSATION },
  instructions: "AGENTS.md",
  settings: [
    {
      kind: "json-server",
      file: "opencode.json",
      // OpenCode writes this into a file that lacks it.
      blank: { $schema: "https://opencode.ai/config.json" },
      list: "mcp",
      server: { type: "local", command: [SERVER.command, ...SERVER.args] },
    },
    { kind: "own-file", file: ".opencode/plugins/whytrail.js", text: PLUGIN },
  ],
  lastStep: "Start OpenCode here. It loads the server and the plugin without asking.",
  hooks: {
    read: (moment, payload) => readPayload(moment, payload, "workdir"),
    write: (_moment, reply) => reply,
  },
};
