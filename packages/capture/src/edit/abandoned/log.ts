import { joinParagraphs, newDecision, readAlternatives } from "@whytrail/extract";
import type { Repo } from "@whytrail/git";
import type { ContextEntry, Decision } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { lettersAndDigits } from "@whytrail/system/wording";
import { noteFindings } from "../../notes/text/parse.ts";
import type { NoteInput } from "../../notes/types.ts";
import { storeReferenced } from "../../seal/pending/superseded.ts";
import { saveStandalone } from "../standalone-entry.ts";
import { withHistory } from "../with-history.ts";
import { readAttempt } from "./attempt.ts";
import { readTraces } from "./traces.ts";

/** A decision that says what stays. It does not name what was tried. */
const STAYING = /^(?:we )?(?:keep|stay|stick|remain|go(?:ing)? back|revert to)\b/i;

/**
 * Keeps a failed experiment as an entry of its own. What was tried is `rejected`, or else what the text or the decision
 * says.
 */
export function logAbandoned(repo: Repo, input: NoteInput): Promise<ContextEntry> {
  return withHistory(repo, async (context, head) => {
    const { text, decision, reason, rejected, risk, files: only = [], ...rest } = input;
    // Redacted before it is cut into parts, since a cut can leave a secret unrecognisable.
    const clean = (value = ""): string => context.redactor.text(value).trim();
    const findings = noteFindings({ ...rest, decision: "-", reason: "-" }, context.redactor);
    const stated = readExperiment(clean(text), clean(decision), clean(reason), rejected?.map(clean));
    const { files, dependencies } = await readTraces(context, only);
    const experiment = withDependencies({ ...stated, ...(risk && { risk: clean(risk) }) }, dependencies);
    await storeReferenced(context, findings.supersedes, head.oid);
    return saveStandalone(context, {
      kind: "abandoned",
      summary: experiment.title,
      findings: { ...findings, decisions: [experiment] },
      files,
    });
  });
}

function readExperiment(text: string, decision: string, reason: string, rejected: string[] = []): Decision {
  const kept = (text || STAYING.test(decision)) && decision;
  const tried = readAttempt(text || (kept ? "" : decision));
  const named = rejected.flatMap((option) => readAlternatives(option));
  const options = named.length > 0 ? named : [{ option: tried.option, reason: "" }];
  const rationale = joinParagraphs(tried.reason, reason) || options.find((one) => one.reason)?.reason;
  if (!options[0]?.option) throw new UserError("Say what was tried, or name it as a rejected option.");
  if (!rationale) throw new UserError('Say why it was given up: after "because", or as the reason.');
  return newDecision({
    title: kept || `Abandoned: ${tried.attempt || options.map(({ option }) => option).join(", ")}`,
    rationale,
    rejected_alternatives: options,
    source: "note",
  });
}

/** A helper that came along with the experiment is not rejected: only the one dependency is, or those that its words name. */
function withDependencies(decision: Decision, dependencies: string[]): Decision {
  if (dependencies.length === 0) return decision;
  const options = decision.rejected_alternatives.map(({ option }) => option.toLowerCase());
  const words = options
    .flatMap((option) => option.split(/[^\p{L}\p{N}]+/u))
    .filter(({ length }) => length > 3);
  const isMeant = (name: string): boolean =>
    dependencies.length === 1 || words.some((word) => lettersAndDigits(name).toLowerCase().includes(word));
  const added = dependencies.filter((name) => isMeant(name) && !options.includes(name.toLowerCase()));
  return {
    ...decision,
    rejected_alternatives: [
      ...decision.rejected_alternatives,
      ...added.map((option) => ({ option, reason: "" })),
    ],
    side_effects: [`The experiment added ${dependencies.join(", ")}`],
  };
}
