import type { AgentScript } from "./agent-script.ts";

export interface ScriptedFinding {
  text: string;
  file?: string;
  line?: number;
  /** The default is must-fix. */
  severity?: "must-fix" | "suggestion";
  /** For `workflow-code-reviewer`, which judges a small change through every lens at once. */
  lens?: string;
}

const FIXTURE = {
  name: "two items",
  json: JSON.stringify({ items: [{ price: 5 }, { price: 7 }] }),
  expected: "A total of 12.",
  walkthrough: "Each price is added once, which gives 12.",
  holds: true,
};

const LENSES = "conformance data standards taste robustness dead-code integration".split(" ");

/** A reply that fits every reviewer of a workflow's review gates. `more` replaces its fields. */
export function reviewReply(findings: ScriptedFinding[] = [], more: Record<string, unknown> = {}): string {
  return JSON.stringify({
    findings: findings.map((finding) => ({ severity: "must-fix", ...finding })),
    summary: "Read the material against its requirements.",
    summaries: Object.fromEntries(LENSES.map((lens) => [lens, "Read the change."])),
    complexity: "L1",
    fixtures: [FIXTURE],
    ...more,
  });
}

export const APPROVES = reviewReply();
export const finds = (text: string, file?: string): string => reviewReply([{ text, ...(file && { file }) }]);

const SUBJECTS = "spec plan business code conformance standards taste robustness dead-code integration".split(
  " ",
);
const REVIEWER_STEPS = [...SUBJECTS.map((one) => `workflow-${one}-reviewer`), "workflow-data-simulator"];

/**
 * Spread it into an agent's script, and every review gate passes. The fixers, whose replies are any text, are
 * `workflow-spec-fixer`, `-plan-fixer`, `-code-fixer`, `-file-fixer` and `-test-fixer`.
 */
export const APPROVING_REVIEWERS: AgentScript = Object.fromEntries(
  REVIEWER_STEPS.map((step) => [step, APPROVES]),
);
