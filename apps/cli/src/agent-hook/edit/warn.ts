import { changeFromTexts } from "@whytrail/check";
import type { HookCall } from "@whytrail/coding-agents";
import { checkChange, explainEdit } from "@whytrail/search";
import { type AnswerFrame, CONFLICT_ADVICE, itemsThatFit, renderAnswer } from "@whytrail/search/answer";
import type { HookLimits } from "../limits.ts";
import { toldTo } from "../told.ts";
import { conflictNews, type News, reasonNews } from "./news.ts";
import { readEditedFiles, readOtherFile } from "./texts.ts";

const BUDGET = 1000;

const CONFLICTS = `whytrail: this edit goes against a recorded decision. ${CONFLICT_ADVICE}`;
const REASONS =
  "whytrail: the lines that this edit changes were written for a recorded reason. " +
  "If the edit goes against it, think again or tell the user.";

/** An edit's conflicts, then the reasons for the lines that it changes. Undefined when the conversation knows them all. */
export async function warnOfEdit(
  call: HookCall,
  isDone: boolean,
  { signal, lookUp }: HookLimits,
): Promise<string | undefined> {
  const { repo, files = [] } = (await readEditedFiles(call.edits ?? [], isDone)) ?? {};
  if (!repo || files.length === 0) return undefined;
  const change = changeFromTexts(files, async (path) => readOtherFile(repo, path));
  const conflicts = (await lookUp(repo, (options) => checkChange(repo, { change }, options))) ?? [];
  const found = conflicts.map(conflictNews);
  for (const { path, before = "", after = "" } of files) {
    const entries = await lookUp(repo, (options) => explainEdit(repo.root, { path, before, after }, options));
    found.push(...(entries ?? []).flatMap((entry) => reasonNews(entry, conflicts)));
  }
  const told = toldTo(repo, call);
  const news = found.filter(
    ({ key }, at) => found.findIndex((one) => one.key === key) === at && !told.has(key),
  );
  signal.throwIfAborted();
  // What does not fit stays untold, for a later edit.
  const fitting = itemsThatFit(frameOf(news, news.length), news, BUDGET, ({ block }) => block);
  const shown = fitting.filter(({ key }) => told.add(key));
  if (shown.length === 0) return undefined;
  const frame = frameOf(shown, shown.length + news.length - fitting.length);
  return renderAnswer(
    frame,
    shown.map(({ block }) => block),
  );
}

function frameOf([first]: readonly News[], total: number): AnswerFrame {
  return {
    lead: first?.isConflict ? CONFLICTS : REASONS,
    rest: (shown) =>
      shown < total ? `Left out: ${total - shown} more. The \`check\` and \`why\` tools give them.` : "",
  };
}
