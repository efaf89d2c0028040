import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { withHistory } from "@whytrail/capture";
import { redactAndLimit } from "@whytrail/entry-builder";
import { gitRecords, type Repo, shallowBoundary } from "@whytrail/git";
import {
  type ContextEntry,
  filesNotCheckedOut,
  forgottenIds,
  isAdrEntry,
  type NormalEntry,
  nextRevision,
  PLAIN_PATHSPECS,
  stableId,
  type WriteContext,
} from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { ArchiveWriter } from "../archive.ts";
import { isStoredAs, latestRevisions } from "../stored.ts";
import type { OnProgress } from "../types.ts";
import { type IdentifiedRecord, type RecordEntry, recordEntries } from "./entries.ts";
import { findOverviews, folderInRepo, listFolder, readDocument } from "./folder.ts";
import { recordName } from "./names.ts";
import type { DecisionRecord } from "./record.ts";

export interface AdrImport {
  records: number;
  imported: number;
  revised: number;
  unchanged: number;
  /** Records that hold no decision in force: proposed, rejected, or withdrawn without a successor. */
  inactive: { file: string; status: string }[];
  skipped: { file: string; reason: string }[];
  files: string[];
}

/** Writes an entry for each decision record under `folder`, or a new revision where the record has changed. */
export function importAdr(
  repo: Repo,
  folder: string,
  { onProgress }: { onProgress?: OnProgress | undefined },
): Promise<AdrImport> {
  return withHistory(repo, async (context) => {
    const archive = new ArchiveWriter(context, "adr");
    const inside = folderInRepo(repo, folder);
    const { read, skipped } = readFolder(context, inside, onProgress);
    const stored = await latestRevisions(repo, isAdrEntry);
    const identified = identifyRecords(
      context,
      read,
      [...stored.values()],
      await addingCommits(repo, inside),
    );
    // Compare only the end of an id, which comes from the path. Its start is a date, which can change.
    const forgotten = new Set(Array.from(forgottenIds(repo), (id) => id.slice(14)));
    const result: AdrImport = {
      records: read.size,
      imported: 0,
      revised: 0,
      unchanged: 0,
      inactive: [],
      skipped,
      files: [],
    };
    for (const made of recordEntries(identified)) {
      const file = context.redactor.text(made.changes.files[0] ?? "");
      if (forgotten.has(made.context_id.slice(14))) {
        skipped.push({ file, reason: "its entry was forgotten" });
        continue;
      }
      if (made.decisions.length === 0) result.inactive.push({ file, status: made.adr.status });
      result[storeRecordEntry(context, archive, made, stored.get(made.context_id))]++;
    }
    archive.flush();
    return { ...result, files: archive.written };
  });
}

function readFolder({ repo, redactor }: WriteContext, folder: string, onProgress: OnProgress | undefined) {
  const { documents, passed } = listFolder(repo, folder);
  const read = new Map<string, DecisionRecord>();
  for (const file of filesNotCheckedOut(repo.root, folder || ".").keys())
    passed.push({ file, reason: "this sparse checkout leaves it out" });
  const unread: AdrImport["skipped"] = [];
  for (const [at, file] of documents.entries()) {
    const record = readDocument(repo, file, redactor);
    if (record.ok) read.set(file, record.value);
    else unread.push({ file, reason: record.reason });
    onProgress?.({ step: "Reading records", done: at + 1, total: documents.length });
  }
  for (const [file, reason] of findOverviews([...read.keys()])) {
    read.delete(file);
    unread.push({ file, reason });
  }
  // Documents come first, since a record may be among them.
  const skipped = [...unread, ...passed].map(({ file, reason }) => ({ file: redactor.text(file), reason }));
  if (read.size > 0) return { read, skipped };
  const why = skipped.map(({ file, reason }) => `\nSkipped ${file}: ${reason}.`).join("");
  throw new UserError(`No decision record was found in ${folder || "."}.${why || " It is empty."}`);
}

function storeRecordEntry(
  { redactor, now }: WriteContext,
  archive: ArchiveWriter,
  made: RecordEntry,
  earlier: NormalEntry | undefined,
): "imported" | "revised" | "unchanged" {
  // Keep the notes that `log --commit` has added to the earlier revision.
  const notes = earlier?.entry.decisions.filter(({ source }) => source !== "adr") ?? [];
  const decisions = [...made.decisions, ...notes];
  const entry = redactAndLimit({ ...made, decisions, bugs: earlier?.entry.bugs ?? [] }, redactor);
  if (!earlier) {
    archive.add(entry);
    return "imported";
  }
  if (isStoredAs(entry, earlier)) return "unchanged";
  archive.add({ ...entry, revised_at: nextRevision(earlier.entry, now) });
  return "revised";
}

type AddingCommits = Map<string, { commit: string; date: string }>;

/**
 * Gives each record its id, date and commit. It keeps its id through an edit, and through a move that keeps its title
 * or the name of its file or folder.
 */
function identifyRecords(
  context: WriteContext,
  read: Map<string, DecisionRecord>,
  stored: NormalEntry[],
  added: AddingCommits,
): IdentifiedRecord[] {
  const pathOf = (entry: ContextEntry): string => entry.changes.files[0] ?? "";
  const byPath = new Map(stored.map(({ entry }) => [pathOf(entry), entry]));
  const hidden = filesNotCheckedOut(context.repo.root, ".");
  const gone = new Set(
    [...byPath.values()].filter(
      (entry) => !existsSync(join(context.repo.root, pathOf(entry))) && !hidden.has(pathOf(entry)),
    ),
  );
  return Array.from(read, ([path, record]) => {
    const isMoved = (entry: ContextEntry): boolean =>
      entry.summary === record.title || recordName(pathOf(entry)) === recordName(path);
    const earlier = byPath.get(context.redactor.text(path)) ?? [...gone].find(isMoved);
    if (earlier) gone.delete(earlier);
    const first = added.get(path);
    const createdAt = record.date ?? earlier?.created_at ?? first?.date ?? context.now.toISOString();
    const hash = createHash("sha256").update(path.normalize("NFC")).digest("hex");
    const id = earlier?.context_id ?? stableId(hash, first?.date ?? createdAt);
    return { ...record, path, id, createdAt, commit: earlier?.git.commit_sha ?? first?.commit };
  });
}

/**
 * The commit that first added each file. The oldest commit of a shallow clone is skipped, since it only seems to add
 * them.
 */
async function addingCommits(repo: Repo, folder: string): Promise<AddingCommits> {
  const log = [
    "log",
    "-z",
    "--no-show-signature",
    "--no-follow",
    "--root",
    "--no-renames",
    "--diff-filter=A",
    "--name-only",
  ];
  const args = [...log, "--format=/%H %aI", "HEAD", "--", `:(top,literal)${folder}`];
  const shallow = shallowBoundary(repo);
  const added: AddingCommits = new Map();
  let [commit, date] = ["", ""];
  for (const record of await gitRecords(repo.root, args, { env: PLAIN_PATHSPECS })) {
    if (record.startsWith("/")) [commit = "", date = ""] = record.slice(1).split(" ");
    else if (!shallow.has(commit) && Date.parse(date) >= 0)
      added.set(record.replace(/^\n/, ""), { commit, date });
  }
  return added;
}
