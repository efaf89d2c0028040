import type { Usage } from "@whytrail/agents";
import type { RunUsage } from "./storage/schema.ts";

export const NO_USAGE: RunUsage = { calls: 0, input_tokens: 0, output_tokens: 0, cost_usd: null };

export function toRunUsage({ input = 0, output = 0, costUsd }: Usage): RunUsage {
  return { calls: 1, input_tokens: input, output_tokens: output, cost_usd: costUsd ?? null };
}

export function addUsage(a: RunUsage, b: RunUsage): RunUsage {
  return {
    calls: a.calls + b.calls,
    input_tokens: a.input_tokens + b.input_tokens,
    output_tokens: a.output_tokens + b.output_tokens,
    cost_usd: a.cost_usd === null && b.cost_usd === null ? null : (a.cost_usd ?? 0) + (b.cost_usd ?? 0),
  };
}
