import { type Bug, type Decision, hasCause } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { commentSentences } from "./diff/comments/prose.ts";
import { EXTRACTORS, extractDiff } from "./diff/extract-diff.ts";
import type { CommitChanges } from "./diff/extractor.ts";
import { tellsOfFault } from "./diff/reasons/strength.ts";
import type { Findings } from "./findings.ts";
import { extractMessage } from "./message/extract-message.ts";
import { cued } from "./quick-match.ts";
import { comparableText } from "./repeated-notes.ts";

/** "Release 2.0", "chore(release): v2.0.0", "Version Packages", or a version alone. */
const RELEASE = cued(
  "release|version|.",
  /^(?:\w+\(release\)|release(?:\(.{1,40}\))?:|(?:chore: )?(?:prepare (?:for )?)?(?:release|version)(?: version)? (?:\S+@)?(?:v?\d|packages)|v?\d+\.\d+\S*$)/i,
);

/** What a commit's message and diff say about it. The message comes first, since its author chose those words. */
export function extractCommit(
  commit: { message: string; changes: CommitChanges },
  redactor: Redactor,
): Findings {
  // Redact first: parsing could separate a secret from the words that identify it.
  const message = redactor.text(commit.message);
  const fromMessage = extractMessage(message);
  const isExplained =
    fromMessage.decisions.some(({ rationale }) => rationale) || fromMessage.bugs.some(hasCause);
  const fromDiff = extractDiff(commit.changes, redactor, EXTRACTORS, isExplained);
  const decisions = fromDiff.decisions.filter((one) => !one.quoted_from || addsTo(message, fromMessage, one));
  const [bug, ...otherBugs] = fromMessage.bugs;
  const cause = bug && isBare(bug) ? decisions.find(isCause) : undefined;
  return {
    ...fromMessage,
    decisions: [...fromMessage.decisions, ...decisions.filter((one) => one !== cause)],
    bugs: bug && cause ? [withCause(bug, cause), ...otherBugs] : fromMessage.bugs,
    tests: [...fromMessage.tests, ...fromDiff.tests],
  };
}

/** Whether a quote from the files is about this commit, and more than its message says word for word. */
function addsTo(message: string, { decisions }: Findings, quote: Decision): boolean {
  const [subject = ""] = message.trim().split("\n", 1);
  if (quote.quoted_from?.place === "changelog" && RELEASE.test(subject)) return false;
  const plain = (text: string): string => comparableText(text).replaceAll("`", "");
  const said = [subject, ...decisions.map(({ title, rationale }) => title + rationale)];
  return !said.some((text) => plain(text).includes(plain(quote.rationale || quote.title)));
}

/** A bug of which only the subject tells. A bug has one source, so no other takes a cause from the files. */
const isBare = (bug: Bug): boolean => bug.source === "message" && !hasCause(bug) && !bug.fix && !bug.lesson;

const isCause = ({ source, rationale, rejected_alternatives }: Decision): boolean =>
  source === "comment" &&
  rejected_alternatives.length === 0 &&
  commentSentences(rationale).some(tellsOfFault);

function withCause(bug: Bug, { rationale, quoted_from }: Decision): Bug {
  return { ...bug, root_cause: rationale, source: "comment", ...(quoted_from && { quoted_from }) };
}
