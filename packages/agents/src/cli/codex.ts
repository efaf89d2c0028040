import * as z from "zod/mini";
import { codexLimits } from "./codex-limits.ts";
import { codexSandbox } from "./codex-sandbox.ts";
import { byType, type Call, type Dialect, type Fact, figure, type Launch, maybe, on } from "./dialect.ts";
import { causeOfText } from "./failure.ts";
import { framePrompt } from "./prompt.ts";
import { dropAddedNulls, strictSchema } from "./strict-schema.ts";

async function launch(call: Call): Promise<Launch> {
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
    text: maybe(z.string()),
    command: maybe(z.string()),
    changes: maybe(z.array(z.object({ path: z.string() }))),
  }),
});

function readCompleted({ item }: z.infer<typeof itemEvent>): Fact[] {
  if (item.type === "agent_message") return [{ type: "message" }, { type: "text", text: item.text ?? "" }];
  return (item.changes ?? []).map(({ path }) => ({ type: "tool", name: "edit", detail: path }));
}

export const codex: Dialect = {
  launch,
  cumulative: ["input", "output"],
  promptLimit: 1_048_576,
  login: "Run `codex login`.",
  readEvent: byType({
    "thread.started": on(z.object({ thread_id: z.string() }), (event) => [
      { type: "conversation", id: event.thread_id },
    ]),
    "item.started": on(itemEvent, ({ item }) =>
      item.command ? [{ type: "tool", name: "shell", detail: item.command }] : [],
    ),
    "item.completed": on(itemEvent, readCompleted),
    "turn.completed": on(
      z.object({ usage: maybe(z.object({ input_tokens: figure, output_tokens: figure })) }),
      ({ usage }) => [
        { type: "usage", usage: { input: usage?.input_tokens, output: usage?.output_tokens } },
        { type: "finished" },
      ],
    ),
    "turn.failed": on(z.object({ error: maybe(z.object({ message: z.string() })) }), ({ error }) => [
      { type: "failed", message: error?.message ?? "" },
    ]),
    // Most are harmless, such as a reconnection. Its retries cannot be turned off for a built-in provider.
    error: on(z.object({ message: z.string() }), ({ message }) => {
      const cause = causeOfText(message);
      const hopeless = message.startsWith("Reconnecting") && (cause === "auth" || cause === "rate-limit");
      return hopeless ? [{ type: "failed", message, cause, retrying: true }] : [];
    }),
  }),
};
