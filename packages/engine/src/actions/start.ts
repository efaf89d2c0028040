import { mkdirSync } from "node:fs";
import { CLI_KINDS, HOW_TO_CONNECT } from "@whytrail/agents";
import { BadArguments, UserError } from "@whytrail/system";
import { withLimits } from "../budget.ts";
import { loadRunConfig } from "../run-config.ts";
import { newRunId, type RunHome, runPath } from "../storage/home.ts";
import { withRunLock } from "../storage/owner.ts";
import { type Budget, RUN_FORMAT, type RunState } from "../storage/schema.ts";
import { firstState } from "../storage/state.ts";
import type { RunKind } from "../types.ts";
import { handToNewProcess } from "./hand-to-process.ts";

const TITLE_LENGTH = 200;

/** Stores a run and starts its process. The input is redacted first, so the run never sees a secret in it. */
export async function startRun<Input, Result>(
  home: RunHome,
  kind: RunKind<Input, Result>,
  given: unknown,
  budget: Budget = {},
): Promise<RunState> {
  const { data, error } = kind.input.safeParse(given);
  if (error) throw new BadArguments(error.issues.map(({ message }) => message).join(" "));
  const { redactor } = loadRunConfig(home);
  const input = redactor.value(data, new Set(kind.verbatim));
  const limits = withLimits(kind.budget, budget);
  await kind.check?.(home, input);
  const id = newRunId(kind.name);
  mkdirSync(runPath(home, id), { recursive: true, mode: 0o700 });
  const created = {
    type: "created",
    version: RUN_FORMAT,
    id,
    kind: kind.name,
    title: [...redactor.text(kind.title(input)).replace(/\s+/g, " ").trim()].slice(0, TITLE_LENGTH).join(""),
    cwd: home.cwd,
    input,
    budget: limits,
  } as const;
  const first = firstState({ ...created, at: "" });
  return withRunLock(home, id, () => handToNewProcess(home, first, [created, { type: "started" }]));
}

/**
 * For a kind's `check`. `chosen` are agents that the user named, so that a typo is refused instead of replaced by the
 * fallback.
 */
export function requireAgents(home: RunHome, chosen: readonly (string | undefined)[] = []): void {
  const names = loadRunConfig(home).roster.agents.map(({ name }) => name);
  if (names.length === 0) throw new UserError(HOW_TO_CONNECT);
  const unknown = chosen.find((name) => name && ![...names, ...CLI_KINDS].includes(name));
  if (unknown) throw new BadArguments(`There is no agent named ${unknown}. You have: ${names.join(", ")}.`);
}
