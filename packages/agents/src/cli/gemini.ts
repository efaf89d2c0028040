import * as z from "zod/mini";
import { AgentError } from "../types.ts";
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
import { geminiEnv, geminiPolicy, SEARCH_NOTE } from "./gemini-limits.ts";
import { ESCAPED_AT_NOTE, framePrompt } from "./prompt.ts";

function launch({ definition, access, cwd, env, prompt, schema, resume, file }: CliCall): CliLaunch {
  const hasAt = `${prompt}${JSON.stringify(schema)}`.includes("@");
  const note = hasAt ? `${SEARCH_NOTE} ${ESCAPED_AT_NOTE}` : SEARCH_NOTE;
  const policy = file("policy.toml", geminiPolicy(access));
  // gemini splits `--policy` at commas. It would find neither half, and carry on with no limits.
  if (policy.includes(",")) {
    throw new AgentError(
      "failed",
      "gemini cannot use a temporary folder with a comma in its path. Set TMPDIR to another.",
    );
  }
  return {
    args: [
      ...["--output-format", "stream-json", "--skip-trust", "--extensions", "none"],
      // An empty list would allow them all.
      ...["--allowed-mcp-server-names", `none-${crypto.randomUUID()}`],
      ...["--policy", policy],
      ...["--approval-mode", access === "write" ? "auto_edit" : "default"],
      ...(definition.model ? [`--model=${definition.model}`] : []),
      ...(resume ? ["--resume", resume] : []),
      ...(definition.args ?? []),
    ],
    env: geminiEnv(cwd, env),
    // It attaches the file after any unescaped `@`, even in mid-word, and has no switch for that.
    input: framePrompt(prompt, { note, schema }).replaceAll("@", "\\@"),
  };
}

const result = z.object({
  status: z.string(),
  error: lenient(z.object({ message: z.string() })),
  stats: lenient(z.object({ input_tokens: optionalNumber, output_tokens: optionalNumber })),
});

function readResult({ status, error, stats }: z.infer<typeof result>): CliEvent[] {
  return [
    { type: "usage", usage: { input: stats?.input_tokens, output: stats?.output_tokens } },
    status === "success" ? { type: "finished" } : { type: "failed", message: error?.message ?? "" },
  ];
}

export const gemini: Dialect = {
  launch,
  // 41 is gemini's own code. The others are an HTTP status modulo 256.
  exitCodes: { 41: "auth", 145: "auth", 147: "auth", 157: "too-large", 173: "rate-limit" },
  cumulative: [],
  // gemini silently cuts a longer prompt.
  promptLimit: 8 * 1024 * 1024,
  login: "Run `gemini` once to sign in, or set GEMINI_API_KEY.",
  readEvent: readByType({
    init: eventReader(z.object({ session_id: z.string() }), (event) => [
      { type: "conversation", id: event.session_id },
    ]),
    message: eventReader(z.object({ role: z.literal("assistant"), content: z.string() }), (event) => [
      { type: "text", text: event.content },
    ]),
    tool_use: eventReader(
      z.object({ tool_name: z.string(), parameters: lenient(z.record(z.string(), z.unknown())) }),
      (event) => [toolEvent(event.tool_name, event.parameters), { type: "message" }],
    ),
    error: eventReader(z.object({ severity: z.literal("error"), message: z.string() }), ({ message }) => [
      { type: "failed", message },
    ]),
    result: eventReader(result, readResult),
  }),
  // Its retries take minutes, and only a settings file that is not ours to write turns them off.
  readStderr: (line) =>
    /^Attempt \d+ failed/.test(line)
      ? [{ type: "failed", message: line.replace(/ Retrying [^.]*\.\.\./, ""), retrying: true }]
      : [],
};
