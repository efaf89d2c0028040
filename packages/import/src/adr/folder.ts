import { type Dirent, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Repo } from "@whytrail/git";
import type { Redactor } from "@whytrail/redact";
import {
  errorCode,
  errorMessage,
  fail,
  ok,
  pathWithin,
  type Result,
  tryDecodeText,
  UserError,
} from "@whytrail/system";
import { DOCUMENT, isFolderPage, recordName, recordPath } from "./names.ts";
import { type DecisionRecord, readDecisionRecord } from "./record.ts";

const MAX_BYTES = 1024 * 1024;
const TEMPLATE =
  /^templates?$|^(?:[\d_-]*|adr[\d_-]*|[nx_-]*)(?:(?:kep|rfc)-)?(?:template|模板)(?:-(?:bare|minimal))*(?:\.|$)/i;
/** Where a Kubernetes enhancement proposal keeps its status. */
const METADATA = "kep.yaml";

/** The folder as git spells it: empty for the root. */
export function folderInRepo(repo: Repo, folder: string): string {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${folder} is not a folder. Name the one that holds the records, such as docs/adr.`);
  const path = pathWithin(realpathSync.native(repo.root), realpathSync.native(folder));
  if (path === undefined)
    throw new UserError(`${folder} is outside this repository. Copy the records into it first.`);
  return path;
}

export interface Listing {
  documents: string[];
  /** Every other file, and each folder that is not looked into. */
  passed: { file: string; reason: string }[];
}

/** What is in a folder and under it, from the repository's root. */
export function listFolder(repo: Repo, folder: string): Listing {
  const listing: Listing = { documents: [], passed: [] };
  const visit = (at: string): void => {
    for (const item of readdirSync(join(repo.root, at), { withFileTypes: true })) {
      const path = at ? `${at}/${item.name}` : item.name;
      const reason = whyPassedOver(item);
      if (reason) listing.passed.push({ file: item.isDirectory() ? `${path}/` : path, reason });
      else if (item.isDirectory()) visit(path);
      else listing.documents.push(path);
    }
  };
  visit(folder);
  listing.documents.sort();
  return listing;
}

function whyPassedOver(item: Dirent): string | undefined {
  const { name } = item;
  if (name.startsWith(".")) return "it is hidden";
  if (item.isSymbolicLink()) return "it is a link, and links are not followed";
  if (name === "node_modules") return "it holds dependencies";
  if (TEMPLATE.test(name)) return item.isDirectory() ? "it holds templates" : "it is a template";
  if (item.isDirectory()) return undefined;
  if (name === METADATA) return "it is read only for the title, status and date of the README beside it";
  if (!item.isFile() || !DOCUMENT.test(name)) return "it is not Markdown, reStructuredText or AsciiDoc";
  return /^(?:toc|_sidebar)\./i.test(name) ? "it is a table of contents" : undefined;
}

export function readDocument(repo: Repo, path: string, redactor: Redactor): Result<DecisionRecord> {
  const file = join(repo.root, path);
  const text = readRedacted(file, redactor);
  if (!text.ok) return text;
  const beside = join(dirname(file), METADATA);
  const hasMetadata = isFolderPage(path) && lstatSync(beside, { throwIfNoEntry: false })?.isFile();
  const metadata = hasMetadata ? readRedacted(beside, redactor) : ok("");
  if (!metadata.ok) return fail(`its status is in ${METADATA}, and ${metadata.reason}`);
  const record = readDecisionRecord(redactor.text(path), text.value, metadata.value);
  if (record) return ok(record);
  return fail(
    text.value.trim()
      ? 'it has no "Decision" heading, nor another that says what was decided'
      : "it is empty",
  );
}

function readRedacted(file: string, redactor: Redactor): Result<string> {
  let bytes: Buffer;
  try {
    if (statSync(file).size > MAX_BYTES) return fail("it is over 1 MB");
    bytes = readFileSync(file);
  } catch (error) {
    return fail(`it cannot be read (${errorCode(error) ?? errorMessage(error)})`);
  }
  const decoded = tryDecodeText(bytes);
  if (decoded === undefined) return fail("it is not UTF-8 text. Save it as UTF-8");
  // Redact before parsing, which could separate a secret from the words that identify it.
  return ok(redactor.text(stripVTControlCharacters(decoded).normalize("NFC")));
}

/**
 * Why each README or index that reads like a record is none. Above other records it is their overview, which may
 * well show their headings. A numbered folder is one record's own, whatever else it holds.
 */
export function findOverviews(paths: string[]): Map<string, string> {
  const overviews = new Map<string, string>();
  const pages = new Map<string, string>();
  const holders = new Set<string>();
  for (const path of paths) {
    for (let at = recordPath(path); at !== "."; at = posix.dirname(at)) holders.add(posix.dirname(at));
  }
  for (const path of paths.filter(isFolderPage)) {
    const folder = recordPath(path);
    const first = pages.get(folder);
    if (holders.has(folder) && !/^(?:[a-z]{3}[_-]?)?\d+[_-]/i.test(recordName(path)))
      overviews.set(path, "it is an overview of the records in its folder");
    else if (first) overviews.set(path, `its folder's record is ${posix.basename(first)}`);
    else pages.set(folder, path);
  }
  return overviews;
}
