import {
  type CodeComment,
  type CodeEntry,
  type CodeLocation,
  type Explanation,
  explainCode,
  explainTrace,
} from "@whytrail/search";
import { UserError } from "@whytrail/system";
import { progressLine } from "../entries/progress.ts";
import { pathInRepo } from "../entries/repo-path.ts";
import { tellUnread } from "../entries/unread.ts";
import { tellUnreadable } from "../entries/unreadable.ts";
import { count, paint, print, printable, printJson, tell } from "../output.ts";
import { formatExplanation } from "./format.ts";
import { readTrace } from "./read-trace.ts";

interface Options {
  json: boolean;
  wait?: boolean | undefined;
  limit: number | undefined;
}

export async function answerPath(
  cwd: string,
  location: CodeLocation,
  { json, wait, limit }: Options,
): Promise<void> {
  const { onProgress, clear } = progressLine();
  const path = await pathInRepo(cwd, location.path);
  const explanation = await explainCode(
    cwd,
    { ...location, path },
    { onProgress, limit, partial: !json && !wait },
  ).finally(clear);
  const { start, end } = location;
  const place = (path || ".") + (start ? `:${start}${end === start ? "" : `-${end}`}` : "");
  if (json) {
    printJson(withComments(explanation));
    if (!explanation.explained) tell(`No reason was recorded for ${place}.`);
    for (const remark of explanation.remarks) tell(remark);
  } else print(formatExplanation(explanation, place, { showLines: !start || start !== end }));
  const { entries, total } = explanation;
  if (total > entries.length)
    tell(`\n${entries.length} of ${count(total, "entry", "entries")}. Raise --limit for more.`);
  warnAboutHistory(explanation, json);
}

export async function answerTrace(
  cwd: string,
  source: string,
  { json, wait, limit }: Options,
): Promise<void> {
  const trace = await readTrace(cwd, source);
  const { onProgress, clear } = progressLine();
  const { frames, total } = await explainTrace(cwd, trace, { onProgress, partial: !json && !wait }).finally(
    clear,
  );
  if (frames.length === 0) {
    if (json) printJson([]);
    throw new UserError(
      "No frame of that trace is in a file that git tracks here. Frames need a file and a line; for built code, turn source maps on.",
    );
  }
  const seen = new Map<string, JsonEntry>();
  for (const [at, { path, line, explanation, problem }] of frames.entries()) {
    const place = `${path}:${line}`;
    const room = (limit ?? Number.POSITIVE_INFINITY) - seen.size;
    if (room <= 0) {
      tell("\nThere are more frames. Raise --limit for them.");
      break;
    }
    const entries = explanation ? withComments(explanation).slice(0, room) : [];
    if (!json) {
      const text = explanation
        ? formatExplanation({ ...explanation, entries }, place, { seen })
        : printable(problem ?? "");
      print(`${at > 0 ? "\n" : ""}${paint("cyan", `at ${place}`)}\n${text.replace(/^(?=.)/gm, "  ")}`);
    } else if (problem) tell(problem);
    for (const entry of entries) {
      const known = seen.get(entry.context_id);
      seen.set(entry.context_id, known ? joinEntries(known, entry) : entry);
    }
  }
  if (json) printJson([...seen.values()]);
  if (total > frames.length) tell(`\nThose are the innermost ${frames.length} of ${count(total, "frame")}.`);
  const explanation = frames.find((frame) => frame.explanation)?.explanation;
  if (explanation) warnAboutHistory(explanation, json);
}

type JsonEntry = CodeEntry & { comments: CodeComment[] };

/** `--json` prints an array of entries, so each comment goes with the first entry for the lines that it covers. */
function withComments({ entries, comments }: Explanation): JsonEntry[] {
  const holder = ({ covers }: CodeComment): CodeEntry | undefined =>
    entries.find(({ lines }) => lines.some(({ start, end }) => start <= covers.end && end >= covers.start)) ??
    entries[0];
  return entries.map((entry) => ({
    ...entry,
    comments: comments.filter((comment) => holder(comment) === entry),
  }));
}

/** Merges two copies of one entry, each of which was narrowed to another frame's file. */
function joinEntries(a: JsonEntry, b: JsonEntry): JsonEntry {
  const both = <T>(first: T[], second: T[]): T[] => [
    ...new Map([...first, ...second].map((item) => [JSON.stringify(item), item])).values(),
  ];
  return {
    ...a,
    decisions: both(a.decisions, b.decisions),
    bugs: both(a.bugs, b.bugs),
    lines: both(a.lines, b.lines),
    comments: both(a.comments, b.comments),
  };
}

function warnAboutHistory({ unreadable, unread, capturing }: Explanation, json: boolean): void {
  tellUnreadable(unreadable);
  tellUnread(unread);
  if (!capturing && !json)
    tell("Read from git log. Run `whytrail init` to record the decisions of each new commit.");
}
