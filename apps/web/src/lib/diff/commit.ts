import { git, ObjectReader, type Repo, readDiff } from "@whytrail/git";
import { HISTORY_DIR, projectRedactor } from "@whytrail/history";
import { type RedactedChange, redactChange } from "@whytrail/redact";
import { pageOf } from "../paging.ts";

const FILES_PER_PAGE = 20;
const LIMITS = { maxFileBytes: 48 * 1024, maxPatchBytes: 320 * 1024 };

export type ShownFile = RedactedChange;

export interface ShownCommit {
  message: string;
  /** Undefined at the edge of a shallow clone, where git cannot tell what changed. */
  files: ReturnType<typeof pageOf<ShownFile>> | undefined;
}

/** A commit's message and one page of its diff, redacted. Undefined when this clone has no such commit. */
export async function showCommit(repo: Repo, sha: string, page: number): Promise<ShownCommit | undefined> {
  if (!/^[0-9a-f]{7,64}$/i.test(sha)) return undefined;
  const redactor = projectRedactor(repo);
  const objects = new ObjectReader(repo.root);
  try {
    const commit = await objects.read(sha);
    if (commit?.type !== "commit") return undefined;
    // `log` converts a message in another encoding.
    const logArgs = ["log", "-1", "--no-show-signature", "--encoding=UTF-8", "--format=%B", commit.oid, "--"];
    const message = redactor.text((await git(repo.root, logArgs)).trim());
    const parent = /^tree \w+\nparent (\w+)\n/.exec(commit.content.toString("latin1", 0, 200))?.[1];
    if (parent && !(await objects.read(parent))) return { message, files: undefined };

    const range = { parent, commit: commit.oid, exclude: [HISTORY_DIR] };
    const listed = pageOf(
      (await readDiff(repo.root, { ...range, maxPatchBytes: 0 })).files,
      page,
      FILES_PER_PAGE,
    );
    const onPage = new Set(listed.items.map(({ path }) => path));
    const { files } = await readDiff(repo.root, {
      ...range,
      ...LIMITS,
      skip: ({ path }) => !onPage.has(path),
    });
    const items = await Promise.all(
      files.filter(({ path }) => onPage.has(path)).map((file) => redactChange(file, objects, redactor)),
    );
    return { message, files: { ...listed, items } };
  } finally {
    objects.close();
  }
}
