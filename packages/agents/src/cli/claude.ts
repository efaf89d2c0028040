import * as z from "zod/mini";
import { causeOfStatus } from "../failure-cause.ts";
import {
  type CliCall,
  type CliEvent,
  type CliLaunch,
  type Dialect,
  eventReader,
  lenient,
  optionalNumber,
  readByType,
  toolEvent,
} from "./dialect.ts";
import { framePrompt } from "./prompt.ts";
import { SECRET_GLOBS } from "./secret-files.ts";

const READ_TOOLS = ["Read", "Grep", "Glob"];
const SETTINGS = {
  disableAllHooks: true,
  // A remote's URL may hold a token.
  permissions: { deny: [...SECRET_GLOBS, "**/.git/config"].map((glob) => `Read(//${glob})`) },
};
const ENV = {
  CLAUDE_CODE_MAX_RETRIES: "0",
  // Both stop `@file` in a prompt from attaching that file. Versions differ in which of them they know.
  CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1",
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
};

function launch({ definition, access, prompt, schema, resume, file }: CliCall): CliLaunch {
  const allow = access === "write" ? (definition.allow ?? []) : [];
  const allowedTools = allow.map((rule) => rule.split("(")[0]);
  const tools = access === "write" ? [...READ_TOOLS, "Edit", "Write", ...allowedTools] : READ_TOOLS;
  const settings = { ...SETTINGS, permissions: { ...SETTINGS.permissions, allow } };
  // The schema becomes a tool's input, which has to be an object.
  const native = schema?.type === "object";
  return {
    args: [
      ...["-p", "--output-format", "stream-json", "--verbose", "--include-partial-messages"],
      // `--restricted` would also drop the user's own settings, which may be how they reach a provider.
      ...["--setting-sources", "user", "--strict-mcp-config", "--disable-slash-commands"],
      ...["--settings", file("settings.json", JSON.stringify(settings))],
      ...["--tools", [...new Set(tools)].join(",")],
      ...["--permission-mode", access === "write" ? "acceptEdits" : "dontAsk"],
      ...(definition.model ? [`--model=${definition.model}`] : []),
      ...(native ? ["--json-schema", JSON.stringify({ ...schema, $schema: undefined })] : []),
      ...(resume ? ["--resume", resume] : []),
      ...(definition.args ?? []),
    ],
    env: ENV,
    input: framePrompt(prompt, { schema: native ? undefined : schema }),
  };
}

const streamEvent = z.object({
  // Set on what a subagent says.
  parent_tool_use_id: z.nullish(z.null()),
  event: z.object({ type: z.string(), delta: lenient(z.object({ text: z.string() })) }),
});

const toolUse = z.object({
  type: z.literal("tool_use"),
  name: z.string(),
  input: lenient(z.record(z.string(), z.unknown())),
});

const result = z.object({
  is_error: z.boolean(),
  subtype: lenient(z.string()),
  result: lenient(z.string()),
  errors: lenient(z.array(z.string())),
  api_error_status: optionalNumber,
  structured_output: z.optional(z.unknown()),
  total_cost_usd: optionalNumber,
  usage: lenient(
    z.object({
      input_tokens: optionalNumber,
      cache_creation_input_tokens: optionalNumber,
      cache_read_input_tokens: optionalNumber,
      output_tokens: optionalNumber,
    }),
  ),
});

function readResult(event: z.infer<typeof result>): CliEvent[] {
  const { usage: tokens, structured_output: structured } = event;
  const cached = (tokens?.cache_creation_input_tokens ?? 0) + (tokens?.cache_read_input_tokens ?? 0);
  const input = tokens?.input_tokens === undefined ? undefined : tokens.input_tokens + cached;
  const usage: CliEvent = {
    type: "usage",
    usage: { input, output: tokens?.output_tokens, costUsd: event.total_cost_usd },
  };
  if (event.is_error) {
    const message = event.result || event.errors?.join("\n") || event.subtype || "";
    return [usage, { type: "failed", message, cause: causeOfStatus(event.api_error_status) }];
  }
  return [usage, { type: "finished", reply: structured == null ? event.result : JSON.stringify(structured) }];
}

export const claude: Dialect = {
  launch,
  cumulative: ["costUsd"],
  login: "Run `claude auth login`, or set ANTHROPIC_API_KEY.",
  readEvent: readByType({
    system: eventReader(z.object({ subtype: z.literal("init"), session_id: z.string() }), (event) => [
      { type: "conversation", id: event.session_id },
    ]),
    stream_event: eventReader(streamEvent, ({ event }) => {
      if (event.type === "message_start") return [{ type: "message" }];
      return event.delta ? [{ type: "text", text: event.delta.text }] : [];
    }),
    assistant: eventReader(
      z.object({ message: z.object({ content: z.array(lenient(toolUse)) }) }),
      ({ message }) =>
        message.content.flatMap((block) =>
          block && block.name !== "StructuredOutput" ? [toolEvent(block.name, block.input)] : [],
        ),
    ),
    result: eventReader(result, readResult),
  }),
};
