import type { Choice, Option } from "@whytrail/coding-agents";
import { excerpt, hasLongQuotation, isOwnStatement, plain, retellsPerson } from "./excerpt.ts";
import type { Passage } from "./passages.ts";
import { anyPhrase } from "./phrases.ts";

/** About how the work goes on, and not about what is built. */
const isProcedural = anyPhrase(
  "(should|shall|can|may) i (now |also |just |)(commit|push|start|begin|run|open)",
  "(want|like) me to (now |also |just |)(commit|push|start|run|review|open)",
  "(proceed|continue|go ahead|ready to|ready for|do next|next step|next steps|does this|anything else|clarify)",
  "(look right|look good|look correct|sound right|sound good)",
  "(the|this|write a) plan",
  "(pr|pull request)(s|)",
  "which (branch|issue|task|comment|comments)",
  "commit (now|this|these|it|message)",
  "^(commit|push)",
  "(是否继续|是否提交|是否开始|是否推送|现在提交|下一步|继续吗|提交吗)",
);
const LONGEST_QUESTION = 200;

const labelOf = ({ label }: Option): string => plain(label).replace(/ ?[(（](?:recommended|推荐)[)）]$/i, "");
const reasonOf = ({ description }: Option): string =>
  excerpt([{ kind: "paragraph", text: description }], 300);

/** A question about the design, as the option that was picked and those that were not. */
export function readChoice({ question, picked, passedOver }: Choice): Passage[] {
  const asked = plain(question);
  if (picked.length === 0 || passedOver.length === 0 || isProcedural(asked)) return [];
  const why = picked.map(reasonOf).filter(Boolean).join("\n\n");
  const answer = picked.map(labelOf).join(", ");
  if (!why) return [];
  const retells = retellsPerson(asked) || hasLongQuotation(asked);
  return [
    {
      title: retells || asked.length > LONGEST_QUESTION ? answer : `${asked} ${answer}`,
      problem: "",
      cause: "",
      why,
      fix: "",
      // An option's description says what it is, and often what speaks for it. Nobody said why it lost.
      rejected: passedOver
        .map((option) => ({
          option: [labelOf(option), reasonOf(option)].filter(Boolean).join(": "),
          reason: "",
        }))
        .filter(({ option }) => isOwnStatement(option)),
      about: [asked, answer, why].join("\n"),
      isOneOfSeveral: false,
    },
  ];
}
