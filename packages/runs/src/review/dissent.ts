import { clausesOf, isGrave } from "../debate/concession.ts";
import { isOpen } from "../debate/open-risk.ts";
import { wordsAround } from "../prompt/json.ts";
import type { ReplyForm } from "../prompt/reply.ts";

const OBJECTS =
  /\b(?:request(?:ing|s)? ?changes|changes (?:are )?(?:requested|needed)|needs? (?:\w+ ){0,2}(?:fix|work|chang)\w*|missing|lacks?|incomplete|incorrect|wrong|ambiguous|contradict\w*|stub(?:s|bed)?|hard-?coded|todos?|issues?|problems?|concerns?|gaps?|truncated|cut off|skipped|denied|assum\w+)\b|问题|缺少|需要修改/;
/** Work that was not done, whether the author's or the reviewer's own. */
const NEGATES = /\b(?:no|not|never|cannot|unable)\b|n['’]t|无法|不能|没有|未/;
const FINDS_NO_FAULT =
  /(?:\b(?:no|nothing|zero|without)|(?:not|n['’]t) (?:see|find|identify) any(?:thing)?) (?:\w+ ){0,2}(?:must|critical|block|serious|major|issue|problem|concern|finding|risk|bug|flaw|gap|stub|change|ambigu|contradict)|(?:没有|未)(?:发现)?.{0,6}(?:问题|风险)/;

/** Whether a reviewer's words name a fault that they leave open, or a part of the review that was not done. */
function dissents(words: string): boolean {
  return clausesOf(words).some(
    (clause) =>
      (isGrave(clause) || OBJECTS.test(clause) || NEGATES.test(clause)) &&
      !FINDS_NO_FAULT.test(clause) &&
      isOpen(clause),
  );
}

/** For a reply that can let work pass. A model may write its objections in prose, and leave the object empty. */
export function unlessBelied<T>(form: ReplyForm<T>, passes: (value: T) => boolean): ReplyForm<T> {
  const problem =
    "its JSON lets the work pass, and the words around it seem to object. Put every finding in the JSON, and write nothing outside it";
  return {
    ...form,
    read(reply) {
      const read = form.read(reply);
      return "value" in read && passes(read.value) && dissents(wordsAround(reply.text)) ? { problem } : read;
    },
  };
}

export const hasNoMustFix = ({ findings }: { findings: readonly { severity: string }[] }): boolean =>
  findings.every(({ severity }) => severity !== "must-fix");
