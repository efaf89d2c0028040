import { resolve } from "node:path";
import type { HookCall, HookReply } from "./hook-types.ts";

/** The members of a JSON object. Any other value has none. */
export const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};

const textOf = (value: unknown): string | undefined => (typeof value === "string" && value) || undefined;

/** Some shell tools take a program's arguments in place of a line. */
function lineOf(command: unknown): string | undefined {
  if (!Array.isArray(command)) return textOf(command);
  return command.map((word) => `'${String(word).replaceAll("'", "'\\''")}'`).join(" ");
}

/** Checks what a payload gave. `folder` is where the tool was told to run, from `cwd`. */
export function shellCall(given: {
  conversation: unknown;
  cwd: unknown;
  command: unknown;
  folder?: unknown;
}): HookCall | undefined {
  const [cwd, command] = [textOf(given.cwd), lineOf(given.command)];
  if (!cwd || !command) return undefined;
  return { conversation: textOf(given.conversation), cwd: resolve(cwd, textOf(given.folder) ?? ""), command };
}

/** Reads Claude Code's payload, which others copy. `folderKey` is the shell tool's argument for its folder. */
export function readToolUse(payload: unknown, folderKey?: string): HookCall | undefined {
  const { session_id, cwd, tool_input } = fieldsOf(payload);
  const input = fieldsOf(tool_input);
  return shellCall({
    conversation: session_id,
    cwd,
    command: input.command,
    folder: folderKey && input[folderKey],
  });
}

export function denyToolUse({ refusal }: HookReply): object {
  return {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: refusal,
    },
  };
}
