import type { Choice, Option } from "@whytrail/coding-agents";
import { excerpt, isOwnStatement, plain } from "./excerpt.ts";
import type { Passage } from "./passages.ts";

/** About how the work goes on, and not about what is built. */
const PROCEDURAL =
  /\b(?:(?:should|shall|can|may) I (?:\w+ )?(?:commit|push|start|begin|run|open|write (?:the|this|a) plan)|(?:want|like) me to (?:\w+ )?(?:commit|push|start|run|review|open)|proceed|continue|go ahead|ready (?:to|for)|do next|next steps?|look (?:right|good|correct)|sound (?:right|good)|(?:the|this) plan|does this|anything else|PRs?|pull requests?|which (?:branch|issue|task|comments?)|commit (?:now|this|these|it|message)|clarify)\b|^(?:commit|push)\b|是否(?:继续|提交|开始|推送)|现在提交|下一步|继续吗|提交吗/i;
const LONGEST_QUESTION = 200;

const labelOf = ({ label }: Option): string => plain(label).replace(/ ?[(（](?:recommended|推荐)[)）]$/i, "");
const reasonOf = ({ description }: Option): string =>
  excerpt([{ kind: "paragraph", text: description }], 300);

/** A question about the design, as the option that was picked and those that were not. */
export function readChoice({ question, picked, passedOver }: Choice): Passage[] {
  const asked = plain(question);
  if (picked.length === 0 || passedOver.length === 0 || PROCEDURAL.test(asked)) return [];
  const why = picked.map(reasonOf).filter(Boolean).join("\n\n");
  const answer = picked.map(labelOf).join(", ");
  if (!why) return [];
  const retells = /\byou (?:said|mentioned|asked|wrote|told)|[你您](?:说|提到)/i.test(asked);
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
