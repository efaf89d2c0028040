import { git, ObjectReader, type Repo, readDiff } from "@whytrail/git";
import { HISTORY_DIR, projectRedactor } from "@whytrail/history";
import {
  isSecretsFile,
  type Redacted,
  type RedactedChange,
  type RedactedDiffLine,
  type Redactor,
  redactChange,
} from "@whytrail/redact";
import { UserError } from "@whytrail/system";
import { firstBytesOfText, withheldText } from "./files.ts";
import { type SnapshotScope, snapshot } from "./snapshot.ts";

/** A commit against its first parent; two commits or trees; or uncommitted work against `from`, by default HEAD. */
export type DiffRange =
  | { commit: string }
  | { from: string | undefined; to: string }
  | { of: SnapshotScope; from?: string | undefined };

interface DiffOptions {
  maxBytes: number;
  redactor?: Redactor;
  /** The folder that is left out. */
  exclude?: string;
}

const SIGNS = { added: "+", removed: "-", context: " " };
const LOCK_FILE = /(^|\/)(go\.sum|[^/]*[.-]lock(\.json|\.yaml)?)$/;
/** Kept free for the lines that say what was left out. */
const NOTE_BYTES = 700;
const NAMES_BYTES = 250;

/** A redacted unified diff, without history files, in at most `maxBytes` (1 KB or more). Empty when nothing changed. */
export async function diffText(
  repo: Repo,
  range: DiffRange,
  options: DiffOptions,
): Promise<Redacted<string>> {
  const objects = new ObjectReader(repo.root);
  try {
    return await buildDiff(objects, repo, range, options);
  } finally {
    objects.close();
  }
}

async function buildDiff(
  objects: ObjectReader,
  repo: Repo,
  range: DiffRange,
  { maxBytes, redactor = projectRedactor(repo), exclude = HISTORY_DIR }: DiffOptions,
): Promise<Redacted<string>> {
  const { leftOut = [], ...sides } = await resolveRange(objects, repo, range);
  const sharedAmong = (count: number) =>
    readDiff(repo.root, {
      ...sides,
      exclude: [exclude],
      // Doubled, since `readDiff` counts even a short line as 32 bytes.
      maxPatchBytes: maxBytes * 2,
      // One large file must leave room for the others.
      maxFileBytes: Math.ceil((maxBytes * 2) / count),
      skip: ({ path }) => isSecretsFile(path) || LOCK_FILE.test(path),
    });
  const first = await sharedAmong(4);
  const { files } = first.truncated && first.files.length < 4 ? await sharedAmong(first.files.length) : first;
  const parts: string[] = [];
  let room = maxBytes - NOTE_BYTES;
  for (const [at, file] of files.entries()) {
    if (room < 200) break;
    const text = fileText(await redactChange(file, objects, redactor));
    const share = at === files.length - 1 ? room : Math.max(Math.floor(room / 2), 200);
    const part =
      Buffer.byteLength(text) < share
        ? text
        : `${firstBytesOfText(text, share - 60)}\n[Cut: the rest of this file's changes.]`;
    parts.push(part);
    room -= Buffer.byteLength(part) + 1;
  }
  const listed = (what: string, paths: string[]): string[] => {
    const names = paths
      .slice(0, 30)
      .map((path) => quoted(redactor.text(path)))
      .join(", ");
    const shown = firstBytesOfText(names, NAMES_BYTES);
    return paths.length > 0
      ? [`[${what} (${paths.length}): ${shown}${shown !== names || paths.length > 30 ? "…" : ""}]`]
      : [];
  };
  // Every path and line comes from the redactor, which read whole files and not the patch.
  return [
    ...parts,
    ...listed(
      "Cut: changed files that did not fit",
      files.slice(parts.length).map(({ path }) => path),
    ),
    ...listed(
      "Withheld: untracked secrets, repositories, or files too large or too many",
      leftOut.filter((path) => !path.startsWith(`${exclude}/`)),
    ),
  ].join("\n") as Redacted<string>;
}

export async function resolveRange(
  objects: ObjectReader,
  repo: Repo,
  range: DiffRange,
): Promise<{ parent: string | undefined; commit: string; leftOut?: string[] }> {
  const find = async (revision: string, type: string): Promise<string | undefined> => {
    const verify = ["rev-parse", "-q", "--verify", "--end-of-options", revision];
    const isId = /^[0-9a-f]{40}$/.test(revision);
    const oid = isId ? revision : await git(repo.root, verify, { okCodes: [1, 128] });
    return /^[0-9a-f]+$/.test(oid) ? (await objects.read(`${oid}^{${type}}`))?.oid : undefined;
  };
  const need = async (revision: string, type = "tree"): Promise<string> => {
    const oid = await find(revision, type);
    if (!oid)
      throw new UserError(`${JSON.stringify(revision)} names no commit here. Check it with \`git log\`.`);
    return oid;
  };
  if ("commit" in range) {
    const commit = await need(range.commit, "commit");
    const parent = /^tree \w+\nparent (\w+)\n/.exec(
      await git(repo.root, ["cat-file", "commit", commit]),
    )?.[1];
    if (parent && !(await find(parent, "tree"))) {
      throw new UserError(
        `This shallow clone lacks the parent of ${commit.slice(0, 7)}. Run \`git fetch --deepen=1\`.`,
      );
    }
    return { parent, commit };
  }
  const from = range.from === undefined ? undefined : await need(range.from);
  if ("to" in range) return { parent: from, commit: await need(range.to) };
  const { tree, leftOut } = await snapshot(repo, range.of);
  return { parent: from ?? (await find("HEAD", "tree")), commit: tree, leftOut };
}

const quoted = (path: string): string => (/[\p{Cc}"]/u.test(path) ? JSON.stringify(path) : path);

function fileText({ path, oldPath, status, modeChange, withheld, partial, hunks }: RedactedChange): string {
  const [before, after] = [quoted(`a/${oldPath ?? path}`), quoted(`b/${path}`)];
  const lines = [`diff --git ${before} ${after}`];
  if (status === "added" || status === "deleted")
    lines.push(status === "added" ? "new file" : "deleted file");
  if (oldPath) lines.push(`rename from ${quoted(oldPath)}`, `rename to ${quoted(path)}`);
  if (modeChange) lines.push(`old mode ${modeChange.from}`, `new mode ${modeChange.to}`);
  if (withheld) lines.push(withheld === "submodule" ? "[A submodule.]" : withheldText(withheld));
  if (hunks.length > 0) {
    lines.push(
      `--- ${status === "added" ? "/dev/null" : before}`,
      `+++ ${status === "deleted" ? "/dev/null" : after}`,
    );
    lines.push(hunks.map(hunkText).join("\n"));
  }
  if (partial)
    lines.push(
      LOCK_FILE.test(path) ? "[Withheld: it is a lock file.]" : "[Cut: the rest of this file's changes.]",
    );
  return lines.join("\n");
}

function hunkText(rows: RedactedDiffLine[]): string {
  const span = (side: "oldLine" | "newLine"): string => {
    const numbers = rows.flatMap((row) => row[side] ?? []);
    return `${numbers[0] ?? 0},${numbers.length}`;
  };
  const lines = rows.map(({ kind, text }) => SIGNS[kind] + text.replace(/\r$/, ""));
  return [`@@ -${span("oldLine")} +${span("newLine")} @@`, ...lines].join("\n");
}
