// This file is a bundle of its own, so it shares no class with its caller and answers with plain data.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, type LanguageModel, streamText } from "ai";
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
}

export interface ModelRequest {
  system: string;
  prompt: string;
  signal: AbortSignal;
  fetch: typeof fetch;
}

export type ModelPart =
  | { type: "text"; text: string }
  | { type: "finish"; reason: string; rawReason: string | undefined; usage: Usage }
  | { type: "error"; error: unknown; status: number | undefined };

export async function* streamModel(endpoint: Endpoint, request: ModelRequest): AsyncGenerator<ModelPart> {
  const { system, prompt, signal } = request;
  const { maxOutputTokens } = endpoint;
  try {
    const { fullStream } = streamText({
      model: modelAt(endpoint, request.fetch),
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
      const { inputTokens: input, outputTokens: output } = part.totalUsage;
      const usage = { ...(input !== undefined && { input }), ...(output !== undefined && { output }) };
      yield { type: "finish", reason: part.finishReason, rawReason: part.rawFinishReason, usage };
    }
  } catch (error) {
    yield errorPart(error);
  }
}

function errorPart(error: unknown): ModelPart {
  return { type: "error", error, status: APICallError.isInstance(error) ? error.statusCode : undefined };
}

/** The URL and the key are always given, or the SDK would take them from variables that nobody named. */
function modelAt({ provider, model, baseUrl, key }: Endpoint, fetch: ModelRequest["fetch"]): LanguageModel {
  const settings = { baseURL: baseUrl, apiKey: key, fetch };
  switch (provider) {
    case "anthropic":
      return createAnthropic(settings)(model);
    case "google":
      return createGoogleGenerativeAI(settings)(model);
    case "openai-compatible":
      return createOpenAICompatible({ ...settings, name: provider, includeUsage: true })(model);
  }
}
