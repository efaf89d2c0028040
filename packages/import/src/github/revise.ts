import type { Findings } from "@whytrail/extract";
import {
  type Bug,
  type ContextEntry,
  type Decision,
  type NormalEntry,
  withCommitSha,
} from "@whytrail/history";
import { lettersAndDigits } from "@whytrail/system/wording";
import type { Pull } from "./cache.ts";

const comparable = (value: unknown): string =>
  typeof value === "object" && value !== null
    ? Object.values(value).map(comparable).join("")
    : lettersAndDigits(String(value));

const comparableReasons = ({ title, source, files, ...reasons }: Decision): string => comparable(reasons);
const comparableCauses = ({ root_cause, fix, lesson }: Bug): string => comparable([root_cause, fix, lesson]);

/** The entry with this pull request's findings in place of any earlier ones, and its address. */
export function withPull(
  { entry, extras }: NormalEntry,
  sha: string,
  pull: Pull,
  found: Findings,
): ContextEntry {
  const decisions = entry.decisions.filter(({ source }) => source !== "pr");
  const bugs = entry.bugs.filter(({ source }) => source !== "pr");
  // A squash often has the description as its message.
  const [told, explained] = [
    decisions.map(comparableReasons).join(" "),
    bugs.map(comparableCauses).join(" "),
  ];
  const newBugs = found.bugs.filter((bug) => !explained.includes(comparableCauses(bug)));
  // The bare bug of a `fix` subject would count the same one twice.
  const isBare = (bug: Bug): boolean =>
    bug.source === "message" &&
    !comparableCauses(bug) &&
    newBugs.some(({ symptom }) => symptom === bug.symptom);
  const revised = {
    ...extras,
    ...withCommitSha(entry, sha),
    decisions: [
      ...decisions,
      ...found.decisions.filter(
        (decision) => !told.includes(comparableReasons(decision) || lettersAndDigits(decision.title)),
      ),
    ],
    bugs: [...bugs.filter((bug) => !isBare(bug)), ...newBugs],
    pull_request: { number: pull.number, url: pull.url },
  };
  return revised;
}
