import type { Note } from "@whytrail/capture";
import { extractMessage } from "@whytrail/extract";
import { printable } from "@whytrail/system";
import type { StagedChange } from "./changes.ts";
import type { CommitLanguage } from "./language.ts";
import { type CommitType, type MessageDraft, proseBody, SCOPE } from "./message.ts";

const ENGLISH = {
  verbs: { added: "add", modified: "update", deleted: "remove", renamed: "move" },
  files: (count: number) => `${count} files`,
  more: (count: number) => `and ${count} more`,
  comma: ", ",
};
const CHINESE: typeof ENGLISH = {
  verbs: { added: "新增", modified: "更新", deleted: "删除", renamed: "移动" },
  files: (count) => `${count} 个文件`,
  more: (count) => `另有 ${count} 个`,
  comma: "、",
};
const FILES_LISTED = 12;
const NAMES_LENGTH = 36;
const MOTIVE_LENGTH = 600;

/**
 * A draft made without a model, from the changed files and the notes. A diff shows no motive, so without a note the
 * body gives none.
 */
export function draftFromDiff(
  changes: readonly StagedChange[],
  notes: readonly Note[],
  language: CommitLanguage,
): MessageDraft {
  const words = language === "Chinese" ? CHINESE : ENGLISH;
  const own = notes.filter(({ source }) => !source).map(({ findings }) => findings);
  const [decision] = own.flatMap(({ decisions }) => decisions);
  const [bug] = own.flatMap(({ bugs }) => bugs);
  const source = changes.filter(({ kind }) => kind === "source");
  const main = source.length > 0 ? source : changes;
  const status = commonValue(main.map((change) => change.status)) ?? "modified";
  const names = [
    ...new Set(main.map(({ path }) => printableName(path.slice(path.lastIndexOf("/") + 1)))),
  ].join(words.comma);
  const what = names.length <= NAMES_LENGTH || main.length === 1 ? names : words.files(main.length);
  const subject = `${words.verbs[status]} ${what || ".context/history"}`;
  const listed = changes
    .slice(0, FILES_LISTED)
    .map((change) => `- ${words.verbs[change.status]} ${printableName(change.path)}`);
  if (changes.length > FILES_LISTED) listed.push(`- ${words.more(changes.length - FILES_LISTED)}`);
  const list = changes.length > 1 ? listed.join("\n") : "";
  // A file named `notes, too old.md` would make the list read as a reason.
  const readsAsReason = extractMessage(`chore: update\n\n${list}`).decisions.length > 0;
  const motive = (bug ? bug.root_cause : decision?.rationale) ?? "";
  return {
    type: bug && source.length > 0 ? "fix" : guessType(main),
    scope: source.length > 0 ? guessScope(source) : "",
    subject: (bug ? bug.fix : decision?.title) || subject,
    body: [motive.length <= MOTIVE_LENGTH && proseBody([motive]), !readsAsReason && list]
      .filter(Boolean)
      .join("\n\n"),
  };
}

const printableName = (path: string): string => printable(path).replace(/\s/g, " ");

function commonValue<T>(values: readonly T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

/** A diff cannot tell a fix from a feature in a file that was there, so that is a chore until someone says. */
function guessType(main: readonly StagedChange[]): CommitType {
  const kind = commonValue(main.map((change) => change.kind));
  if (kind === "docs" || kind === "test" || kind === "ci") return kind;
  if (kind !== "source") return "chore";
  if (main.some(({ status }) => status === "added")) return "feat";
  return main.every(({ status }) => status === "renamed") ? "refactor" : "chore";
}

function guessScope(source: readonly StagedChange[]): string {
  const folderOf = ({ path }: StagedChange): string | undefined =>
    path
      .split("/")
      .slice(0, -1)
      .find((name) => !/^(src|lib|apps?|packages|pkg|crates|internal)$/.test(name));
  const scope = commonValue(source.map(folderOf)) ?? "";
  return SCOPE.test(scope) && scope.length <= 16 ? scope : "";
}
