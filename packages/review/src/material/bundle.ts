import { parse, resolve } from "node:path";
import {
  CONFLICTS_TITLE,
  conflictsInDiff,
  conflictsText,
  diffText,
  endOfFile,
  fenced,
  firstBytesOfText,
  readShareable,
  type Shareable,
} from "@whytrail/engine";
import { git, type Repo } from "@whytrail/git";
import type { Redactor } from "@whytrail/redact";
import { isInside } from "@whytrail/system";
import type { ReviewInput, TopicType } from "../schema.ts";
import { changeUnderReview, filesWith, folderLeftOut, projectFiles } from "./changes.ts";
import { changedLines, type LineSpan, linesAround, linesWith } from "./excerpts.ts";
import { docsAmong, filesNamedIn, identifiersIn, logsFor, optionsIn, outlineFiles } from "./sources.ts";

export const BUNDLE = "context-bundle.md";

const GUIDES = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"];
const KB = 1024;
const GIVEN_BYTES = 160 * KB;
const FOUND_BYTES = 60 * KB;
const FILE_BYTES = 16 * KB;
/** A longer file is sent only in the parts that matter, where those are known. */
const SHORT_FILE_BYTES = 8 * KB;
const SEARCHED_BYTES = 1024 * KB;
const RANGES_LISTED = 3;
const MOST_FOUND = 8;
const MANIFEST = /^(package\.json|pyproject\.toml|requirements\.txt|go\.mod|Cargo\.toml|Gemfile|pom\.xml)$/;

interface Project {
  cwd: string;
  repo: Repo | undefined;
  redactor: Redactor;
}

interface BundlePiece {
  text: string;
  /** How it was shortened, for its title. */
  cutTo?: string | undefined;
}

export interface Bundle {
  text: string;
  /** `text` without the topic. Set when the topic only points at the work, so that an approval must quote the work. */
  work: string | undefined;
  /** The project's files that it is about. */
  files: string[];
  /** What it holds, a line for each thing. */
  reviewed: string[];
  /** In a review of staged work: the files whose text on disk is not the staged one. */
  unstaged: string[];
}

/** What the reviewer and the author are given to read, as Markdown. Each piece is redacted by itself. */
export async function gatherBundle(place: Project, input: ReviewInput, type: TopicType): Promise<Bundle> {
  const { cwd, repo, redactor } = place;
  const sections = [`# Context\n\nType: ${type}\n\n## Topic\n\n${input.topic}`];
  const titles: string[] = [];
  const add = (title: string, piece: string | BundlePiece): void => {
    const { text, cutTo }: BundlePiece = typeof piece === "string" ? { text: piece } : piece;
    if (!text.trim()) return;
    titles.push(redactor.text(cutTo ? `${title} (cut to ${cutTo})` : title).replace(/\s+/g, " "));
    sections.push(`## ${titles.at(-1)}\n\n${fenced(text)}`);
  };
  const given = input.files ?? [];
  for (const path of given) {
    const share = Math.floor(GIVEN_BYTES / given.length);
    const read = (maxBytes: number): Promise<Shareable> => readGiven(place, path, maxBytes);
    const isLog = type === "bug-analysis" || path.endsWith(".log");
    add(`Given: ${path}`, isLog ? await readLogEnds(place, path, share, read) : filePiece(await read(share)));
  }
  const all = type === "open-discussion" ? [] : await projectFiles(cwd, repo);
  const logs = type === "bug-analysis" ? logsFor(input.topic, all) : [];
  for (const path of logs.filter((log) => !given.includes(log))) {
    const read = (maxBytes: number): Promise<Shareable> => readShareable(cwd, path, redactor, { maxBytes });
    add(`Log: ${path}`, await readLogEnds(place, path, FILE_BYTES, read));
  }
  const named = filesNamedIn(type === "bug-analysis" ? sections.join("\n") : input.topic, all);
  const related = [named];
  const allowed = new Set(all);
  const change =
    type === "code-implementation" && repo ? await changeUnderReview(repo, redactor, input.topic) : undefined;
  const changed = changedLines(change?.text ?? "");
  const unstaged = change?.unstaged ?? [];
  if (type === "code-implementation") {
    add(
      change?.title ?? "No diff",
      change ? diffPiece(change.text) : "There is no diff: nothing has changed, or this is outside git.",
    );
    if (change && repo)
      add(CONFLICTS_TITLE, redactor.text(conflictsText(await conflictsInDiff(repo, change.range))));
    related.push([...changed.keys()].filter((path) => allowed.has(path)));
  }
  if (type === "architecture-design") {
    add("Structure", redactor.text(outlineFiles(all)));
    related.push(docsAmong(all));
  }
  if (type === "bug-analysis" && repo) {
    const log = ["log", "-15", "--no-show-signature", "--date=short", "--format=%h %ad %s"];
    add("Recent commits", redactor.text(await git(repo.root, log, { okCodes: [128] })));
    const options = { maxBytes: FILE_BYTES, redactor, exclude: folderLeftOut(input.topic) };
    add("Uncommitted changes", diffPiece(await diffText(repo, { of: "worktree" }, options)));
  }
  if (type === "technical-decision") {
    add("Options named in the topic", optionsIn(input.topic).join("\n"));
    related.push(all.filter((path) => MANIFEST.test(path)));
  }
  if (repo && (type === "bug-analysis" || type === "code-implementation")) {
    related.push((await filesWith(repo, identifiersIn(input.topic))).filter((path) => allowed.has(path)));
  }
  const found = [...new Set(related.flat())].filter(
    (path) =>
      ![...given, ...logs, ...GUIDES].includes(path) &&
      (named.includes(path) || !path.startsWith(".context/")),
  );
  const wanted = found.filter((path) => !unstaged.includes(path));
  const shown = wanted.slice(0, MOST_FOUND);
  for (const path of shown) {
    const maxBytes = Math.min(2 * FILE_BYTES, Math.floor(FOUND_BYTES / shown.length));
    const start = await readShareable(cwd, path, redactor, { maxBytes });
    const isLong = start.cut || (!named.includes(path) && Buffer.byteLength(start.text) > SHORT_FILE_BYTES);
    const pick = (lines: string[]) => changed.get(path) ?? linesWith(lines, identifiersIn(input.topic));
    const parts = isLong && change && (await partsOfFile(place, path, maxBytes, pick));
    add(`File: ${path}`, parts || filePiece(start));
  }
  add(
    `Left out for lack of room: ${wanted.length - MOST_FOUND} more`,
    firstBytesOfText(redactor.text(wanted.slice(MOST_FOUND).join("\n")), 2 * KB),
  );
  for (const path of GUIDES) {
    const guide = await readShareable(cwd, path, redactor, { maxBytes: FILE_BYTES });
    if (guide.withheld || !guide.text.trim()) continue;
    add(`Project instructions: ${path}`, filePiece(guide));
    break;
  }
  // A topic with a code block, or with no file or diff beside it, is itself what is to be judged.
  const isPointer = (type === "code-implementation" || given.length > 0) && !/^(```|~~~)/m.test(input.topic);
  return {
    text: `${sections.join("\n\n")}\n`,
    work: isPointer ? sections.slice(1).join("\n\n") : undefined,
    files: [...given.filter((path) => !isOutside(cwd, path)), ...found],
    reviewed: titles.length > 0 ? titles : ["The topic alone"],
    unstaged,
  };
}

const filePiece = ({ text, cut }: Shareable): BundlePiece => ({ text, cutTo: cut ? "its start" : undefined });
const diffPiece = (text: string): BundlePiece => ({
  text,
  cutTo: text.includes("\n[Cut: ") ? "fit" : undefined,
});

/** The parts of a file around the lines that `pick` chooses. */
async function partsOfFile(
  { cwd, redactor }: Project,
  path: string,
  maxBytes: number,
  pick: (lines: string[]) => LineSpan[],
): Promise<BundlePiece | undefined> {
  const { text, cut } = await readShareable(cwd, path, redactor, { maxBytes: SEARCHED_BYTES });
  // The last line of a cut file is the note that says so.
  const lines = text
    .trimEnd()
    .split("\n")
    .slice(0, cut ? -1 : undefined);
  const parts = linesAround(lines, pick(lines), maxBytes);
  if (!parts) return undefined;
  const spans = parts.ranges.map((range) => range.join("-"));
  if (!cut && spans[0] === `1-${lines.length}`) return { text };
  const more = spans.length > RANGES_LISTED ? " and more" : "";
  return { text: parts.text, cutTo: `lines ${spans.slice(0, RANGES_LISTED).join(", ")}${more}` };
}

/** A log's error is mostly at its end, so a long one loses its middle. */
async function readLogEnds(
  { cwd, redactor }: Project,
  path: string,
  maxBytes: number,
  read: (maxBytes: number) => Promise<Shareable>,
): Promise<BundlePiece> {
  const whole = await read(maxBytes);
  if (!whole.cut) return whole;
  const quarter = Math.floor(maxBytes / 4);
  const end = await endOfFile(resolve(cwd, path), redactor, maxBytes - quarter);
  return {
    text: `${(await read(quarter)).text}\n[The end of the file follows.]\n${end}`,
    cutTo: "its start and end",
  };
}

function isOutside(cwd: string, path: string): boolean {
  return !isInside(cwd, resolve(cwd, path));
}

/** A file that the user named may lie outside the project, as logs do. */
export function readGiven({ cwd, redactor }: Project, path: string, maxBytes: number): Promise<Shareable> {
  const whole = resolve(cwd, path);
  if (!isOutside(cwd, path)) return readShareable(cwd, path, redactor, { maxBytes });
  // Read from the file system's root, so that a folder such as `.ssh` in its path marks it as secret.
  return readShareable(parse(whole).root, whole, redactor, { maxBytes });
}
