import type { CliKind } from "../../packages/agents/src/cli/definition.ts";

export interface ToolCall {
  tool: string;
  /** The group in which codex offers the tool. */
  namespace?: string;
  input: Record<string, unknown>;
}

export interface Turn {
  text?: string;
  calls?: ToolCall[];
}

/** What every answer of the mock costs. */
export const TOKENS = { input: 100, output: 7 };

let count = 0;
const nextId = (prefix: string) => `${prefix}_${++count}`;
const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

function anthropic({ text, calls = [] }: Turn): object[] {
  const blocks = [
    ...(text
      ? [
          {
            start: { type: "text", text: "" },
            deltas: halves(text).map((text) => ({ type: "text_delta", text })),
          },
        ]
      : []),
    ...calls.map(({ tool, input }) => ({
      start: { type: "tool_use", id: nextId("toolu"), name: tool, input: {} },
      deltas: [{ type: "input_json_delta", partial_json: JSON.stringify(input) }],
    })),
  ];
  const usage = { input_tokens: TOKENS.input, output_tokens: 0 };
  const message = {
    id: nextId("msg"),
    type: "message",
    role: "assistant",
    model: "claude-sonnet-4-5",
    content: [],
    usage,
  };
  return [
    { type: "message_start", message },
    ...blocks.flatMap(({ start, deltas }, index) => [
      { type: "content_block_start", index, content_block: start },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" },
      usage: { output_tokens: TOKENS.output },
    },
    { type: "message_stop" },
  ];
}

function openAiResponses({ text, calls = [] }: Turn): object[] {
  const id = nextId("resp");
  const items = [
    ...(text
      ? [{ type: "message", id: nextId("msg"), role: "assistant", content: [{ type: "output_text", text }] }]
      : []),
    ...calls.map(({ tool, namespace, input }) => ({
      type: "function_call",
      namespace,
      call_id: nextId("call"),
      name: tool,
      arguments: JSON.stringify(input),
    })),
  ];
  const usage = {
    input_tokens: TOKENS.input,
    output_tokens: TOKENS.output,
    total_tokens: TOKENS.input + TOKENS.output,
  };
  return [
    { type: "response.created", response: { id } },
    ...items.map((item) => ({ type: "response.output_item.done", item })),
    { type: "response.completed", response: { id, usage } },
  ];
}

function google({ text, calls = [] }: Turn): object[] {
  const parts = [
    ...(text ? halves(text).map((text) => ({ text })) : []),
    ...calls.map(({ tool, input }) => ({ functionCall: { name: tool, args: input } })),
  ];
  const usageMetadata = { promptTokenCount: TOKENS.input, candidatesTokenCount: TOKENS.output };
  return parts.map((part, index) => {
    const content = { role: "model", parts: [part] };
    return index < parts.length - 1
      ? { candidates: [{ content }] }
      : { candidates: [{ content, finishReason: "STOP" }], usageMetadata };
  });
}

/** The path that each CLI asks a model on, and a turn as the events of its provider's stream. */
export const PROTOCOLS: Record<CliKind, { path: RegExp; events(turn: Turn): object[] }> = {
  claude: { path: /\/v1\/messages(\?|$)/, events: anthropic },
  codex: { path: /\/v1\/responses$/, events: openAiResponses },
  gemini: { path: /:streamGenerateContent/, events: google },
};
