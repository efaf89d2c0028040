// This file is a bundle of its own, so it shares no class with its caller and answers with plain data.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, type LanguageModel, streamText } from "ai";
import { ProxyAgent, fetch as undiciFetch } from "undici";
import type { Usage } from "../types.ts";

// The SDK would print its warnings into a command's output.
globalThis.AI_SDK_LOG_WARNINGS = false;

export interface Endpoint {
  provider: "anthropic" | "google" | "openai-compatible";
  model: string;
  baseUrl: string;
  /** Empty for a server that needs none. */
  key: string;
  maxOutputTokens: number | undefined;
  proxy?: string;
  /** What an error says of the route. */
  remark?: string;
}

export interface ModelRequest {
  system: string;
  prompt: string;
  signal: AbortSignal;
  fetch: typeof fetch;
}

export type ModelPart =
  | { type: "text"; text: string }
  | {
      type: "finish";
      reason: string;
      rawReason: string | undefined;
      usage: Usage;
      cached: number | undefined;
    }
  | {
      type: "error";
      error: unknown;
      status: number | undefined;
      headers: Record<string, string> | undefined;
    };

/** The `fetch` for one call. A dispatcher works only with the `fetch` of its own undici, which Node's may not be. */
export function createFetch(proxy: string | undefined): { send: typeof fetch; close(): Promise<void> } {
  if (!proxy) return { send: fetch, close: async () => {} };
  // Proxies commonly refuse a tunnel to any port but 443. An https server gets one all the same.
  const dispatcher = new ProxyAgent({ uri: proxy, proxyTunnel: false });
  // Its Response differs from Node's only in members that the SDK does not use.
  const send = (url: string, init: object): Promise<unknown> => undiciFetch(url, { ...init, dispatcher });
  return { send: send as typeof fetch, close: () => dispatcher.destroy() };
}

/**
 * OpenAI's reasoning models refuse `max_tokens`, and other servers refuse or ignore its new name. So OpenAI gets the new
 * name, as does any server that asks for it in its refusal, such as Azure or a gateway.
 */
export async function* streamModel(endpoint: Endpoint, request: ModelRequest): AsyncGenerator<ModelPart> {
  const isOpenAi = /(^|\.)api\.openai\.com$/.test(new URL(endpoint.baseUrl).hostname);
  const mayRename = !isOpenAi && endpoint.provider === "openai-compatible" && endpoint.maxOutputTokens;
  for await (const part of streamOnce(endpoint, request, isOpenAi)) {
    const isRefusal = part.type === "error" && part.status === 400;
    if (mayRename && isRefusal && String(part.error).includes("max_completion_tokens")) {
      return yield* streamOnce(endpoint, request, true);
    }
    yield part;
  }
}

async function* streamOnce(
  endpoint: Endpoint,
  request: ModelRequest,
  renamesLimit: boolean,
): AsyncGenerator<ModelPart> {
  const { system, prompt, signal } = request;
  const { maxOutputTokens } = endpoint;
  try {
    const { fullStream } = streamText({
      model: createModel(endpoint, request.fetch, renamesLimit),
      prompt,
      system,
      ...(maxOutputTokens && { maxOutputTokens }),
      abortSignal: signal,
      maxRetries: 0,
      // Errors come as parts too. Without this they are also printed.
      onError: () => {},
    });
    for await (const part of fullStream) {
      if (part.type === "text-delta") yield { type: "text", text: part.text };
      if (part.type === "error") yield errorPart(part.error);
      if (part.type !== "finish") continue;
      const { inputTokens: input, outputTokens: output, inputTokenDetails } = part.totalUsage;
      const usage = { ...(input !== undefined && { input }), ...(output !== undefined && { output }) };
      const cached = inputTokenDetails.cacheReadTokens;
      yield { type: "finish", reason: part.finishReason, rawReason: part.rawFinishReason, usage, cached };
    }
  } catch (error) {
    yield errorPart(error);
  }
}

function errorPart(error: unknown): ModelPart {
  const answer = APICallError.isInstance(error) ? error : undefined;
  return { type: "error", error, status: answer?.statusCode, headers: answer?.responseHeaders };
}

/** The URL and the key are always given, or the SDK would take them from variables that nobody named. */
function createModel(
  { provider, model, baseUrl, key }: Endpoint,
  fetch: ModelRequest["fetch"],
  renamesLimit: boolean,
): LanguageModel {
  const settings = { baseURL: baseUrl, apiKey: key, fetch };
  switch (provider) {
    case "anthropic":
      return createAnthropic(settings)(model);
    case "google":
      return createGoogleGenerativeAI(settings)(model);
    case "openai-compatible":
      return createOpenAICompatible({
        ...settings,
        name: provider,
        includeUsage: true,
        transformRequestBody: ({ max_tokens, ...body }) => ({
          ...body,
          [renamesLimit ? "max_completion_tokens" : "max_tokens"]: max_tokens,
        }),
      })(model);
  }
}
