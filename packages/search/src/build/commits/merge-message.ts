import { cleanBody } from "@whytrail/extract";

const BY_HOST =
  /^Merge pull request #\d+ (?:from|in) |^Merged in \S+ \(pull request #\d+\)|^Merge commit from fork$/;
const BY_GIT = /^Merge (?:(?:remote[- ](?:tracking )?)?branch|tag|commit)(?:e?s)? |^Merge \S+(?: into \S+)?$/;
/** The heading of the subjects that `merge --log` lists, such as "* topic:" or "* 'main' of host: (20 commits)". */
const LOG_HEADING = /^\* .*:(?: \(\d+ commits\))?$/;
/** Conflicts and a signed tag's check are left as comments. GitLab adds the last line. */
const ADDED_LINE = /^#(?:\s|$)|^See merge request \S+$/;

/** A merge's message without what git or the host wrote. Empty when nobody added a word. */
export function ownMergeMessage(message: string): string {
  const [subject = "", ...lines] = message.trim().split("\n");
  let inLog = false;
  const written = lines.filter((line) => {
    inLog = LOG_HEADING.test(line) || (inLog && line.startsWith("  "));
    return !inLog && !ADDED_LINE.test(line);
  });
  const body = written.join("\n").trim();
  if (!BY_HOST.test(subject) && !BY_GIT.test(subject)) return `${subject}\n\n${body}`.trim();
  if (!body || !cleanBody(written).trim()) return "";
  // A host puts the pull request's title first.
  const hasTitle = BY_HOST.test(subject) || lines.some((line) => line.startsWith("See merge request "));
  return hasTitle ? body : `${subject}\n\n${body}`;
}
