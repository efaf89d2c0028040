import type { CodingAgent } from "../agent-types.ts";
import { fieldsOf, textOf } from "../fields.ts";
import { readPayload } from "../hook-payload.ts";
import type { HookCall, HookMoment, HookReply } from "../hook-types.ts";
import { HOOK_SECONDS, hookCommand } from "../launch.ts";
import { hookGroup, mcpServer } from "../settings.ts";
import { geminiTranscripts } from "../transcripts/formats.ts";

const SETTINGS = ".gemini/settings.json";

const SHELL = "run_shell_command";

const hook = (event: string, tools: string | undefined, moment: HookMoment) =>
  hookGroup(SETTINGS, event, tools, hookCommand("gemini", moment), HOOK_SECONDS * 1000);

function read(moment: HookMoment, payload: unknown): HookCall | undefined {
  const call = readPayload(moment, payload, "dir_path");
  if (!call?.edits) return call;
  const { error, returnDisplay } = fieldsOf(fieldsOf(payload).tool_response);
  if (error) return undefined;
  const { originalContent } = fieldsOf(returnDisplay);
  const original =
    typeof originalContent === "string" || originalContent === null ? originalContent : undefined;
  return { ...call, edits: call.edits.map((edit) => ({ ...edit, original })) };
}

function write(moment: HookMoment, reply: HookReply, payload: unknown): object {
  if ("refusal" in reply) return { decision: "deny", reason: reply.refusal };
  if (moment !== "subagent-start") {
    const hookEventName = moment === "start" ? "SessionStart" : "AfterTool";
    return { hookSpecificOutput: { hookEventName, additionalContext: reply.context } };
  }
  // No event adds to a subagent's context, so the text goes after its task.
  const input = fieldsOf(fieldsOf(payload).tool_input);
  const prompt = textOf(input.prompt);
  // Its docs say that these are merged with the model's arguments, but they replace them.
  const tool_input = { ...input, prompt: `${prompt}\n\n${reply.context}` };
  return prompt ? { hookSpecificOutput: { hookEventName: "BeforeTool", tool_input } } : {};
}

export const gemini: CodingAgent = {
  name: "gemini",
  title: "Gemini CLI",
  program: "gemini",
  producer: "gemini-cli",
  // Only its hooks get the id, not its shell.
  variables: { marker: "GEMINI_CLI", conversation: "GEMINI_SESSION_ID" },
  instructions: "GEMINI.md",
  settings: [
    mcpServer(SETTINGS),
    hook("BeforeTool", SHELL, "before-shell"),
    // Its shell turns git's hooks off, so its commits are recorded afterwards.
    hook("AfterTool", SHELL, "after-shell"),
    // Before a tool, a hook cannot add context.
    hook("AfterTool", "^(replace|write_file)$", "after-edit"),
    hook("SessionStart", undefined, "start"),
    hook("BeforeTool", "invoke_agent", "subagent-start"),
  ],
  lastStep: "Start Gemini CLI here, and trust the folder: it reads .gemini/settings.json only then.",
  hooks: {
    read,
    write,
  },
  transcripts: geminiTranscripts,
};
