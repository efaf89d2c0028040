import type { Repo } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import { isSecretsFile, type Redactor, redactLines } from "@whytrail/redact";
import {
  annotateLines,
  type Checkout,
  type CodeEntry,
  explainInCheckout,
  findTreeItem,
  openCheckout,
  type PathCounts,
  readBlob,
  summariseFolder,
  type TreeItem,
  textLines,
  wasTracked,
} from "@whytrail/search";
import { decodeText, isUtf8Text } from "@whytrail/system";
import { pageOf } from "../paging.ts";
import { BOOKKEEPING } from "./bookkeeping.ts";
import { type LineBlock, toLineBlocks } from "./line-blocks.ts";

const PARTIAL = { partial: true };
const ITEMS_PER_PAGE = 100;
const LINES_PER_PAGE = 400;
const ENTRIES_PER_PAGE = 30;
const LONGEST_LINE = 1000;
const HOT_SPOTS = 5;

export interface Paging {
  page: number;
  size: number;
  total: number;
}

export interface FolderItem extends Omit<PathCounts, "path"> {
  /** From the folder that is shown. */
  name: string;
  /** Absent when the name itself had to be redacted. */
  path: string | undefined;
  kind: TreeItem["kind"];
}

export type HiddenFileReason = "secrets" | "binary" | "encoding" | "symlink" | "submodule" | "gone";

export type PathContent =
  | { is: "unborn" | "missing" }
  | {
      is: "folder";
      items: FolderItem[];
      most: number;
      hot: Record<"decisions" | "bugs", FolderItem[]>;
      paging: Paging;
    }
  | { is: "lines"; blocks: LineBlock[]; paging: Paging }
  | {
      is: "decisions";
      entries: CodeEntry[];
      explained: boolean;
      remarks: string[];
      withheld: HiddenFileReason | undefined;
      paging: Paging;
    };

export interface PathView {
  /** Redacted. */
  path: string;
  isFolder: boolean;
  content: PathContent;
}

export interface PathRequest {
  path: string;
  wantsDecisions: boolean;
  page: number;
}

/** A path of HEAD. All of it comes from git's objects, so no link is followed and no untracked file is read. */
export async function showPath(repo: Repo, asked: PathRequest): Promise<PathView> {
  const redactor = projectRedactor(repo);
  const checkout = { ...(await openCheckout(repo.root)), committedOnly: true };
  const path = asked.path.replace(/^(?:\.?\/)+/, "").replace(/\/$/, "");
  const shown = { path: redactor.text(path), isFolder: false };
  const isPlain = path === "" || path.split("/").every((name) => !/^\.{0,2}$|\0/.test(name));
  if (!checkout.head) return { ...shown, content: { is: "unborn" } };
  if (!isPlain || path.length > 4096 || /^[A-Za-z]:/.test(path))
    return { ...shown, content: { is: "missing" } };

  const item = await findTreeItem(checkout.repo, checkout.head, path);
  const decisions = (withheld?: HiddenFileReason): Promise<PathContent> =>
    showDecisions(checkout, path, asked.page, withheld);
  if (!item) {
    return {
      ...shown,
      content: (await wasTracked(checkout, path)) ? await decisions("gone") : { is: "missing" },
    };
  }
  if (item.kind === "folder") {
    const content = await (asked.wantsDecisions
      ? decisions()
      : showFolder(checkout, path, asked.page, redactor));
    return { ...shown, isFolder: true, content };
  }
  const lines = asked.wantsDecisions ? undefined : await showLines(checkout, item, asked.page, redactor);
  return { ...shown, content: typeof lines === "object" ? lines : await decisions(lines) };
}

async function showFolder(
  checkout: Checkout,
  folder: string,
  page: number,
  redactor: Redactor,
): Promise<PathContent> {
  const { items: all, files } = await summariseFolder(checkout, folder, PARTIAL);
  const listed = ({ path, decisions, bugs, kind = "file" }: PathCounts & Partial<TreeItem>): FolderItem => {
    const safe = redactor.text(path);
    const name = safe.startsWith(`${folder}/`) ? safe.slice(folder.length + 1) : safe;
    return { name, path: safe === path ? path : undefined, decisions, bugs, kind };
  };
  const hottest = (kind: "decisions" | "bugs"): FolderItem[] =>
    files
      .filter((file) => file[kind] > 1 && !BOOKKEEPING.test(file.path))
      .sort((a, b) => b[kind] - a[kind])
      .slice(0, HOT_SPOTS)
      .map(listed);
  const foldersFirst = all.toSorted((a, b) => Number(b.kind === "folder") - Number(a.kind === "folder"));
  const { items, ...paging } = pageOf(foldersFirst, page, ITEMS_PER_PAGE);
  return {
    is: "folder",
    items: items.map(listed),
    most: all.reduce((most, { decisions, bugs }) => Math.max(most, decisions + bugs), 1),
    hot: { decisions: hottest("decisions"), bugs: hottest("bugs") },
    paging,
  };
}

async function showLines(
  checkout: Checkout,
  item: TreeItem,
  asked: number,
  redactor: Redactor,
): Promise<PathContent | HiddenFileReason> {
  if (isSecretsFile(item.path)) return "secrets";
  if (item.kind === "symlink" || item.kind === "submodule") return item.kind;
  const bytes = await readBlob(checkout.repo, item);
  if (!bytes || bytes.includes(0)) return "binary";
  // No rule would find a secret in garbled text.
  if (!isUtf8Text(bytes)) return "encoding";
  const text = decodeText(bytes, item.path);
  const redacted = redactLines(text, redactor).slice(0, textLines(text).length);
  const { items, ...paging } = pageOf(redacted, asked, LINES_PER_PAGE);
  if (items.length === 0) return { is: "lines", blocks: [], paging };
  const start = (paging.page - 1) * paging.size + 1;
  const range = { start, end: start + items.length - 1 };
  const { spans, entries } = await annotateLines(checkout, item.path, range, PARTIAL);
  // A file of secrets that was renamed is still one.
  if (spans.some(({ names }) => names.some(isSecretsFile))) return "secrets";
  const lines = items
    .map((line) => line.replace(/\r$/, ""))
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line));
  return { is: "lines", blocks: toLineBlocks(lines, range, entries), paging };
}

async function showDecisions(
  checkout: Checkout,
  path: string,
  page: number,
  withheld: HiddenFileReason | undefined,
): Promise<PathContent> {
  const { entries, explained, remarks } = await explainInCheckout(checkout, { path }, PARTIAL);
  const { items, ...paging } = pageOf(entries, page, ENTRIES_PER_PAGE);
  return { is: "decisions", entries: items, explained, remarks, withheld, paging };
}
