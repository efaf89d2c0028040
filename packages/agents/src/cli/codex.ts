import * as z from "zod/mini";
import { causeOfText } from "../failure-cause.ts";
import { codexLimits } from "./codex-limits.ts";
import { codexSandbox } from "./codex-sandbox.ts";
import {
  type CliCall,
  type CliEvent,
  type CliLaunch,
  type Dialect,
  eventReader,
  lenient,
  optionalNumber,
  readByType,
} from "./dialect.ts";
import { framePrompt } from "./prompt.ts";
import { dropAddedNulls, strictSchema } from "./strict-schema.ts";

async function launch(call: CliCall): Promise<CliLaunch> {
  const { definition, cwd, env, prompt, schema, resume, file } = call;
  const settings = [...(await codexSandbox(call)), ...codexLimits(cwd, env)];
  const strict = schema && strictSchema(schema);
  return {
    args: [
      ...["exec", "--json", "--skip-git-repo-check", "--ignore-rules"],
      // Options come before `resume`, or a resumed conversation loses its sandbox.
      ...settings.flatMap((setting) => ["-c", setting]),
      ...(definition.model ? [`--model=${definition.model}`] : []),
      ...(strict ? ["--output-schema", file("schema.json", JSON.stringify(strict))] : []),
      ...(definition.args ?? []),
      ...(resume ? ["resume", resume] : []),
      "-",
    ],
    input: framePrompt(prompt, { schema: strict ? undefined : schema }),
    restore: (reply) => (strict ? dropAddedNulls(reply, schema) : reply),
  };
}

const itemEvent = z.object({
  item: z.object({
    type: z.string(),
    text: lenient(z.string()),
    command: lenient(z.string()),
    changes: lenient(z.array(z.object({ path: z.string() }))),
  }),
});

function readCompleted({ item }: z.infer<typeof itemEvent>): CliEvent[] {
  if (item.type === "agent_message") return [{ type: "message" }, { type: "text", text: item.text ?? "" }];
  return (item.changes ?? []).map(({ path }) => ({ type: "tool", name: "edit", detail: path }));
}

export const codex: Dialect = {
  launch,
  cumulative: ["input", "output"],
  promptLimit: 1_048_576,
  login: "Run `codex login`.",
  readEvent: readByType({
    "thread.started": eventReader(z.object({ thread_id: z.string() }), (event) => [
      { type: "conversation", id: event.thread_id },
    ]),
    "item.started": eventReader(itemEvent, ({ item }) =>
      item.command ? [{ type: "tool", name: "shell", detail: item.command }] : [],
    ),
    "item.completed": eventReader(itemEvent, readCompleted),
    "turn.completed": eventReader(
      z.object({ usage: lenient(z.object({ input_tokens: optionalNumber, output_tokens: optionalNumber })) }),
      ({ usage }) => [
        { type: "usage", usage: { input: usage?.input_tokens, output: usage?.output_tokens } },
        { type: "finished" },
      ],
    ),
    "turn.failed": eventReader(
      z.object({ error: lenient(z.object({ message: z.string() })) }),
      ({ error }) => [{ type: "failed", message: error?.message ?? "" }],
    ),
    // Most errors are harmless, such as a reconnection. A built-in provider's retries cannot be turned off, so the
    // call is stopped when they cannot succeed.
    error: eventReader(z.object({ message: z.string() }), ({ message }) => {
      const cause = causeOfText(message);
      const hopeless = message.startsWith("Reconnecting") && (cause === "auth" || cause === "rate-limit");
      return hopeless ? [{ type: "failed", message, cause, retrying: true }] : [];
    }),
  }),
};
