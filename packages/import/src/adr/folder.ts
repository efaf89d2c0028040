import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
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
import { type DecisionRecord, readDecisionRecord } from "./record.ts";

const MAX_BYTES = 1024 * 1024;
const NOT_A_RECORD =
  /^(?:readme|index|toc|_sidebar)\.|^(?:[\d_-]*|adr[\d_-]*|[x_-]*)(?:template|模板)(?:-(?:bare|minimal))*\./i;

/** The folder as git spells it: empty for the root. */
export function folderInRepo(repo: Repo, folder: string): string {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${folder} is not a folder. Name the one that holds the records, such as docs/adr.`);
  const path = pathWithin(realpathSync.native(repo.root), realpathSync.native(folder));
  if (path === undefined)
    throw new UserError(`${folder} is outside this repository. Copy the records into it first.`);
  return path;
}

/** The Markdown files in a folder and under it, from the repository's root. Links are not followed. */
export function listDocuments(repo: Repo, folder: string): string[] {
  return readdirSync(join(repo.root, folder), { withFileTypes: true })
    .flatMap((item) => {
      const path = folder ? `${folder}/${item.name}` : item.name;
      if (/^(?:\.|node_modules$|templates?$)/.test(item.name)) return [];
      if (item.isDirectory()) return listDocuments(repo, path);
      return item.isFile() && /\.(?:md|markdown)$/i.test(path) && !NOT_A_RECORD.test(item.name) ? [path] : [];
    })
    .sort();
}

export function readDocument(repo: Repo, path: string, redactor: Redactor): Result<DecisionRecord> {
  const file = join(repo.root, path);
  let bytes: Buffer;
  try {
    if (statSync(file).size > MAX_BYTES) return fail("it is over 1 MB");
    bytes = readFileSync(file);
  } catch (error) {
    return fail(`it cannot be read (${errorCode(error) ?? errorMessage(error)})`);
  }
  const decoded = tryDecodeText(bytes);
  if (decoded === undefined) return fail("it is not UTF-8 text. Save it as UTF-8");
  // Redact first: parsing could separate a secret from the words that identify it.
  const text = redactor.text(decoded.normalize("NFC"));
  const record = readDecisionRecord(basename(path), text);
  return record ? ok(record) : fail('it has no "Decision" or "Decision Outcome" heading');
}
