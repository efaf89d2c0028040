import { fail, ok } from "@whytrail/system";
import * as z from "zod/mini";
import type { AgentKind } from "../kind.ts";
import type { Agent } from "../types.ts";
import { callModel } from "./call.ts";
import { routeTo } from "./proxy.ts";

const DEFAULT_URLS: Record<string, string> = {
  anthropic: "https://api.anthropic.com/v1",
  google: "https://generativelanguage.googleapis.com/v1beta",
};

function isPlainUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password, search, hash } = new URL(text);
  return /^https?:$/.test(protocol) && !(username || password || search || hash);
}

const schema = z
  .strictObject({
    kind: z.literal("http"),
    provider: z._default(z.enum(["anthropic", "google", "openai-compatible"]), "openai-compatible"),
    model: z.string().check(z.minLength(1)),
    baseUrl: z.optional(
      z.string().check(z.refine(isPlainUrl, "must be an http or https URL with no user, password or query")),
    ),
    // Capitals only, so that a key pasted here is refused and never printed as a variable's name.
    apiKeyEnv: z.optional(
      z
        .string()
        .check(
          z.refine(
            (name) => /^[A-Z_][A-Z0-9_]*$/.test(name),
            "must name an environment variable, in capitals, and not hold the key itself",
          ),
        ),
    ),
    maxOutputTokens: z.optional(z.int().check(z.gte(1))),
  })
  .check(
    z.refine(({ provider, baseUrl }) => Boolean(baseUrl ?? DEFAULT_URLS[provider]), {
      path: ["baseUrl"],
      message: 'is needed, unless provider is "anthropic" or "google"',
    }),
    z.refine(({ provider, apiKeyEnv }) => Boolean(apiKeyEnv) || provider === "openai-compatible", {
      path: ["apiKeyEnv"],
      message: "is needed: the name of the environment variable that holds the key",
    }),
  );

export type HttpDefinition = z.infer<typeof schema>;

/** A model behind an API. It sees the prompt alone. */
export const httpKind: AgentKind<HttpDefinition> = {
  names: ["http"],
  schema,
  keyVariable: ({ apiKeyEnv }) => apiKeyEnv,
  connect(name, { provider, model, apiKeyEnv, maxOutputTokens, ...definition }, env) {
    const baseUrl = definition.baseUrl ?? DEFAULT_URLS[provider] ?? "";
    const target = `${model} at ${new URL(baseUrl).host}`;
    const key = (apiKeyEnv && env[apiKeyEnv]?.trim()) || "";
    if (apiKeyEnv && !key) return { target, ...fail(`the variable ${apiKeyEnv} is not set`) };
    if (/[^ -~]/.test(key)) return { target, ...fail(`${apiKeyEnv} holds characters that no key has`) };
    const route = routeTo(baseUrl, Boolean(key), env);
    if (!route.ok) return { target, ...route };
    const endpoint = { provider, model, baseUrl, key, maxOutputTokens, ...route.value };
    return {
      target,
      ...ok<Agent>({
        name,
        kind: "http",
        canWrite: false,
        call: (request) => callModel(name, endpoint, request),
      }),
    };
  },
};
