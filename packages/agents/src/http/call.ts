import { MAX_TIMEOUT_MS } from "@whytrail/system";
import { MAX_REPLY_BYTES, redactedTail, refuseResume, replyTooLarge, timedOut } from "../call-errors.ts";
import { AgentError, type AgentReply, type AgentRequest } from "../types.ts";
import { fewestTokens, wasCut } from "./cut-prompt.ts";
import { causeOfHttpError, errorText, retryAfterMs } from "./errors.ts";
import { guardedFetch } from "./guarded-fetch.ts";
import type { Endpoint, ModelPart } from "./sdk.ts";
import { systemPrompt } from "./system-prompt.ts";

/** A stream wraps every few characters in some hundred bytes, and may carry reasoning too. */
const MAX_STREAM_BYTES = 8 * MAX_REPLY_BYTES;
const MAX_ERROR_CHARACTERS = 16 * 1024;

export async function callModel(
  name: string,
  endpoint: Endpoint,
  request: AgentRequest,
): Promise<AgentReply> {
  const { prompt, timeoutMs, signal, onEvent } = request;
  signal?.throwIfAborted();
  refuseResume(name, request);
  if (request.access === "write") throw new AgentError("failed", `${name} cannot edit files.`);
  // The dashboard leaves calls to a run's own process, so its bundle does without the SDK.
  const { createFetch, streamModel } = await import(/* turbopackIgnore: true */ "./sdk.ts");
  signal?.throwIfAborted();

  const { send, close } = createFetch(endpoint.proxy);
  const stop = new AbortController();
  const cancel = (): void => stop.abort(signal?.reason);
  signal?.addEventListener("abort", cancel);
  const timer = setTimeout(() => stop.abort(timedOut(name, timeoutMs)), Math.min(timeoutMs, MAX_TIMEOUT_MS));
  const flooded = `${name}'s server sent more than ${MAX_STREAM_BYTES / 1024 / 1024} MB.`;
  const fetch = guardedFetch(send, MAX_STREAM_BYTES, () => stop.abort(new AgentError("too-large", flooded)));
  try {
    let text = "";
    let bytes = 0;
    const system = systemPrompt(request.schema);
    for await (const part of streamModel(endpoint, { system, prompt, signal: stop.signal, fetch })) {
      stop.signal.throwIfAborted();
      if (part.type === "error") throw toAgentError(name, endpoint, part);
      if (part.type === "finish") return checkFinishedReply(name, `${system}\n${prompt}`, text, part);
      bytes += Buffer.byteLength(part.text);
      if (bytes > MAX_REPLY_BYTES) throw replyTooLarge(name);
      text += part.text;
      if (part.text) onEvent?.(part);
    }
    stop.signal.throwIfAborted();
    throw new AgentError("failed", `${name}'s reply broke off before its end.`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
    // Closes the connection, so that the server stops writing and charging.
    stop.abort();
    await close();
  }
}

/** Half a review reads like a review with fewer findings, so only a reply that the model ended counts. */
function checkFinishedReply(
  name: string,
  sent: string,
  text: string,
  { reason, rawReason, usage, cached }: ModelPart & { type: "finish" },
): AgentReply {
  if (wasCut(sent, usage.input, cached)) {
    throw new AgentError(
      "too-large",
      `${name}'s server cut the prompt: it read ${usage.input} tokens of more than ${fewestTokens(sent)}. Raise its context size, which for Ollama is OLLAMA_CONTEXT_LENGTH.`,
      usage,
    );
  }
  if (reason === "stop") return { text, usage };
  const why =
    reason === "length"
      ? "was cut off at its length limit. Raise maxOutputTokens, or the server's context size"
      : `broke off before its end${rawReason ? ` (${rawReason.slice(0, 40)})` : ""}`;
  throw new AgentError("failed", `${name}'s reply ${why}.`, usage);
}

function toAgentError(
  name: string,
  { baseUrl, key, remark }: Endpoint,
  { error, status, headers }: ModelPart & { type: "error" },
): AgentError {
  // Servers quote the key that they refuse, and it may have no shape that the redactor knows.
  const words = (key ? errorText(error).replaceAll(key, "[REDACTED]") : errorText(error)).slice(
    0,
    MAX_ERROR_CHARACTERS,
  );
  const answer = status && status >= 400 ? ` with HTTP ${status}` : "";
  const wait = retryAfterMs(headers);
  const asked = wait ? ` and asks for a wait of ${Math.ceil(wait / 1000)} s` : "";
  return new AgentError(
    causeOfHttpError(status, words),
    `${name} failed at ${new URL(baseUrl).host}${remark ? ` (${remark})` : ""}${answer}${asked}: ${redactedTail(words)}`,
    {},
    wait,
  );
}
