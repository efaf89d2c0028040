import { clausesOf, isConcession, isGrave, onlyApproves } from "./concession.ts";
import { partsOf } from "./risks.ts";

const MINOR =
  /\b(?:minor(?! version| release)|nits?|nitpicks?|optional|cosmetic|low[- ](?:risk|severity)|non-?(?:critical|blocking)|(?:not|none)(?: of (?:them|these))?(?: is| are)?(?: a)? (?:critical|block(?:ing|ers?)))\b|^consider\b|次要|轻微|非阻塞|不严重|^建议/i;
const SETTLED =
  /\b(?:address(?:ed|es)|resolve[ds]|fixe[ds]|mitigate[ds]|handle[ds]|cover(?:ed|s)|answered)\b|已经?(?:解决|修复|处理)/i;
const UNSETTLED =
  /\b(?:not|never|no|nothing|partly|partially|only|but|still|if|unless|until|must|should|needs?|be)\b|n['’]t|[未但仍]/i;
const FINDS_NONE =
  /\b(?:no|nothing|(?:do|did|can|could)(?: ?not|n['’]t) (?:see|find|identify) any(?:thing)?) (?:\w+ )?(?:critical|blocking|blockers?|serious|risks?)\b(?! (?:path|section))|^none$/;

/**
 * Whether a challenge gives a risk that it does not itself call minor or settled. That is any item of its list, or a
 * harm in its prose. Once it has said that nothing is critical, only an item that names a harm is one.
 */
export function raisesRisk(challenge: string): boolean {
  const { prose, items } = partsOf(challenge);
  const clauses = clausesOf(prose);
  const findsNone = clauses.some((clause) => FINDS_NONE.test(clause) || isConcession(clause));
  // All that follows "Minor points:" is minor.
  const minorAt = clauses.findIndex((clause) => MINOR.test(clause));
  if (!findsNone && clauses.slice(0, minorAt < 0 ? undefined : minorAt).some(statesHarm)) return true;
  // "One is addressed. Remaining:" settles nothing of what follows.
  const lead = clauses.at(-1) ?? "";
  if (MINOR.test(lead) || isSettled(lead)) return false;
  return items.some((item) => isOpen(item) && (!findsNone || isGrave(item)));
}

const isSettled = (text: string): boolean => SETTLED.test(text) && !UNSETTLED.test(text);
export const isOpen = (text: string): boolean => !MINOR.test(text) && !isSettled(text) && !onlyApproves(text);
const statesHarm = (clause: string): boolean => isGrave(clause) && isOpen(clause);
