import { resolve } from "node:path";
import { readEdits } from "./edits/read.ts";
import { fieldsOf, textOf } from "./fields.ts";
import type { HookCall, HookMoment, HookReply } from "./hook-types.ts";

/** Some shell tools take a program's arguments in place of a line. */
function lineOf(command: unknown): string | undefined {
  if (!Array.isArray(command)) return textOf(command);
  return command.map((word) => `'${String(word).replaceAll("'", "'\\''")}'`).join(" ");
}

/** The parts of a payload, unchecked. */
interface Given {
  conversation: unknown;
  subagent?: unknown;
  cwd: unknown;
  /** Where the tool was told to run, from `cwd`. */
  folder?: unknown;
  /** The tool's arguments. */
  input: unknown;
  /** What made the conversation start. */
  source?: unknown;
}

/** Checks what a payload gave. */
export function hookCall(moment: HookMoment, given: Given): HookCall | undefined {
  const from = textOf(given.cwd);
  if (!from) return undefined;
  const cwd = resolve(from, textOf(given.folder) ?? "");
  const call = { conversation: textOf(given.conversation), subagent: textOf(given.subagent), cwd };
  switch (moment) {
    case "start":
      return { ...call, hasForgotten: given.source === "clear" || given.source === "compact" };
    // Where a subagent has no id, its edits come under its parent's, and only forgetting gets it told what the parent was.
    case "subagent-start":
      return { ...call, hasForgotten: !call.subagent };
    case "before-edit":
    case "after-edit": {
      const edits = readEdits(given.input, cwd);
      return edits.length > 0 ? { ...call, edits } : undefined;
    }
    case "before-shell":
    case "after-shell": {
      const command = lineOf(fieldsOf(given.input).command);
      return command ? { ...call, command } : undefined;
    }
  }
}

/** Reads Claude Code's payload, which others copy. `folderKey` is the shell tool's argument for its folder. */
export function readPayload(moment: HookMoment, payload: unknown, folderKey?: string): HookCall | undefined {
  const { session_id, agent_id, cwd, tool_input, source } = fieldsOf(payload);
  const folder = folderKey && fieldsOf(tool_input)[folderKey];
  return hookCall(moment, {
    conversation: session_id,
    subagent: agent_id,
    cwd,
    folder,
    input: tool_input,
    source,
  });
}

const EVENTS: Partial<Record<HookMoment, string>> = {
  start: "SessionStart",
  "subagent-start": "SubagentStart",
};

/** Writes Claude Code's reply, which Codex copies. Context comes with no decision, so the agent's own permissions apply. */
export function writeReply(moment: HookMoment, reply: HookReply): object {
  const said =
    "context" in reply
      ? { additionalContext: reply.context }
      : { permissionDecision: "deny", permissionDecisionReason: reply.refusal };
  return { hookSpecificOutput: { hookEventName: EVENTS[moment] ?? "PreToolUse", ...said } };
}
