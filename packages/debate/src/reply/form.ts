import { blockedReply, type ReplyForm, withoutThoughts } from "@whytrail/engine";
import { fail, ok } from "@whytrail/system";
import { oneLine } from "@whytrail/system/wording";
import type { RoundKind } from "../plan.ts";
import { RESTATE_VERDICT, replyInstructions } from "../prompts/form.ts";
import { isUsable } from "../round.ts";
import { failureIn } from "./concession.ts";
import { causeIn, parseRoundSummary } from "./parse.ts";
import { extractDecision } from "./stated-decision.ts";
import type { RoundSummary } from "./summary.ts";

const CAUSE_LENGTH = 300;

export function replyForm(kind: RoundKind, isClosing = false): ReplyForm<RoundSummary> {
  return {
    instructions: replyInstructions(kind, isClosing),
    read({ text }) {
      // The topic may hold labels of its own, which an echo of the prompt would pass off as a reply.
      if (text.includes('<material title="Topic">')) return fail("it repeats the prompt");
      const value = parseRoundSummary(text);
      if (value.blocked) return blockedReply(value.blocked);
      if (failureIn(value)) return fail(`its STATUS is ${oneLine(causeIn(value), CAUSE_LENGTH)}`);
      if (isUsable(value, kind) || (kind === "challenge" && value.verdict === "unclear")) return ok(value);
      if (!text.trim()) return fail("it is empty");
      if (!withoutThoughts(text).trim()) return fail("it has reasoning and no answer");
      return fail(`it has no ${kind.toUpperCase()} label with text after it`);
    },
  };
}

/** What to tell an agent whose reply is usable, but worth asking for once more. */
export function whyAskAgain({ verdict }: RoundSummary, text: string, kind: RoundKind): string | undefined {
  if (kind === "challenge") return verdict === "unclear" ? RESTATE_VERDICT : undefined;
  const { fault } = extractDecision(withoutThoughts(text));
  return fault && `The DECISION of your first reply could not be read: ${fault}. Restate the whole reply.`;
}
