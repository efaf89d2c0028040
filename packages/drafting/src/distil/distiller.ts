import { createHash } from "node:crypto";
import { type Budget, jsonReply, readAs, withLimits } from "@whytrail/engine";
import type { Repo } from "@whytrail/git";
import { type ContextEntry, DISTILLED_DIR, statePath } from "@whytrail/history";
import { estimateTokens } from "@whytrail/search/answer";
import { replaceFile, UserError } from "@whytrail/system";
import {
  type Adviser,
  type AgentChoice,
  askAdviser,
  FATAL_FAILURES,
  findAdviser,
  MAX_FAILURES_IN_A_ROW,
} from "../adviser.ts";
import { DISTILLER } from "../prompts/distiller.ts";
import { type Answer, answerSchema, provenFindings } from "./answer.ts";
import { Spending } from "./spending.ts";

type Reasons = Pick<ContextEntry, "decisions" | "bugs">;

/** What a coding agent said while it made one commit. */
export interface Passage {
  commit: string;
  message: string;
  files: string[];
  conversation: { agent: string; id: string };
  prose: string;
  /** The reasons that the entry has or is about to get. */
  recorded: string[];
}

export interface Distilled {
  agent: string;
  budget: Budget;
  spent: Spending["total"];
  /** Passages that have no answer yet, and about how many tokens it takes to send them. */
  unasked: number;
  estimated_tokens: number;
  /** Quotes that the model gave and the conversation does not hold. */
  unproven: number;
  problems: string[];
}

const DEFAULT_BUDGET: Budget = { minutes: 30, tokens: 500_000 };
const FORM = jsonReply(answerSchema);
const MAX_FILES = 50;
const MAX_MESSAGE = 4000;

/** Asks an agent for the reasons in passages. Each answer is saved as it arrives, so none is paid for twice. */
export class Distiller {
  readonly #adviser: Adviser;
  readonly #budget: Budget;
  #spent = { calls: 0, tokens: 0, cost_usd: 0 };
  readonly #problems: string[] = [];

  constructor(repo: Repo, agent: AgentChoice, budget: Budget) {
    const adviser = findAdviser(repo, DISTILLER, agent);
    if (!adviser) throw new UserError("There is no agent. `whytrail agents` says how to connect one.");
    this.#adviser = adviser;
    this.#budget = withLimits(DEFAULT_BUDGET, budget);
  }

  /** What the answers so far hold, and what is left to ask. It calls nothing. */
  read(passages: readonly Passage[]): { found: (Reasons & { commit: string })[]; status: Distilled } {
    const { agent, redactor } = this.#adviser;
    const counts = { unasked: 0, estimated_tokens: 0, unproven: 0 };
    const found = passages.flatMap((passage) => {
      const answer = this.#savedAnswer(passage);
      if (!answer) {
        counts.unasked++;
        counts.estimated_tokens += this.#estimate(passage);
        return [];
      }
      const { unproven, ...reasons } = provenFindings(
        answer,
        redactor.text(passage.prose),
        passage.conversation,
      );
      counts.unproven += unproven;
      return { commit: passage.commit, ...redactor.value(reasons) };
    });
    const status = { agent: agent.name, budget: this.#budget, spent: this.#spent, ...counts };
    return { found, status: { ...status, problems: this.#problems } };
  }

  /** One call for each passage that has no answer, until the budget is spent. A cancel rejects. */
  async ask(
    passages: readonly Passage[],
    signal?: AbortSignal,
    onCall?: (done: number, total: number) => void,
  ) {
    const unasked = passages.filter((passage) => !this.#savedAnswer(passage));
    const spending = new Spending(this.#budget);
    this.#spent = spending.total;
    let failures = 0;
    for (const [done, passage] of unasked.entries()) {
      const estimate = this.#estimate(passage);
      const refusal = spending.whyNoCall(estimate);
      if (refusal) return void this.#problems.push(refusal);
      onCall?.(done, unasked.length);
      const advice = await askAdviser(
        { ...this.#adviser, timeoutMs: Math.min(this.#adviser.timeoutMs, spending.millisecondsLeft) },
        {
          step: "distil",
          material: this.#material(passage),
          form: FORM,
          onUsage: (usage) => spending.add(usage, estimate),
        },
        signal,
      );
      if (advice.ok) {
        replaceFile(this.#answerPath(passage), JSON.stringify(advice.value));
        failures = 0;
        continue;
      }
      this.#problems.push(`The call about ${passage.commit.slice(0, 7)} failed: ${advice.reason}.`);
      if (FATAL_FAILURES.includes(advice.failure) || ++failures >= MAX_FAILURES_IN_A_ROW) return;
    }
  }

  #material({ message, files, recorded, prose }: Passage): Record<string, string> {
    return {
      "Commit message": this.#adviser.redactor.text(message).slice(0, MAX_MESSAGE),
      "Changed files": files.slice(0, MAX_FILES).join("\n"),
      "Recorded reasons": recorded.join("\n"),
      Conversation: prose,
    };
  }

  #estimate(passage: Passage): number {
    const parts = [
      this.#adviser.role.instructions,
      FORM.instructions,
      ...Object.values(this.#material(passage)),
    ];
    return estimateTokens(parts.join("\n"));
  }

  /** Named by what a rebase keeps. */
  #answerPath({ conversation, prose, files }: Passage): string {
    const name = createHash("sha256")
      .update(JSON.stringify([conversation, files, prose]))
      .digest("hex");
    return statePath(this.#adviser.repo, DISTILLED_DIR, `${name.slice(0, 32)}.json`);
  }

  #savedAnswer(passage: Passage): Answer | undefined {
    return readAs(answerSchema, this.#answerPath(passage));
  }
}
