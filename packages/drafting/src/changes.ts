import { isCi, isConfig, toAnalysedFile } from "@whytrail/extract";
import { type FileChange, type Repo, readDiff } from "@whytrail/git";
import { CONTEXT_DIR, HISTORY_DIR } from "@whytrail/history";

export type FileKind = "source" | "test" | "docs" | "ci" | "other";

export interface StagedChange {
  path: string;
  status: FileChange["status"];
  kind: FileKind;
  /** Added and removed. Lock files and generated files count for none. */
  lines: number;
}

const DOCS = /\.(mdx?|rst|adoc)$|^docs?\/|(^|\/)(README|LICEN[CS]E|CHANGELOG)(\.txt)?$/i;
const MANIFEST = /^(package\.json|Cargo\.toml|go\.mod|pyproject\.toml|requirements[\w-]*\.txt|\.git\w+)$/;

function classifyFile(change: FileChange): FileKind {
  const file = toAnalysedFile(change);
  if (!file || change.path.startsWith(`${CONTEXT_DIR}/`)) return "other";
  if (isCi(file)) return "ci";
  if (file.isTest) return "test";
  if (DOCS.test(file.path)) return "docs";
  return isConfig(file) || MANIFEST.test(file.name) ? "other" : "source";
}

export async function listChanges(
  repo: Repo,
  parent: string | undefined,
  tree: string,
): Promise<StagedChange[]> {
  const options = { context: 0, exclude: [HISTORY_DIR], skip: (file: FileChange) => !toAnalysedFile(file) };
  const { files } = await readDiff(repo.root, { ...options, parent, commit: tree });
  return files.map((file) => ({
    path: file.path,
    status: file.status,
    kind: classifyFile(file),
    lines: file.hunks.reduce((sum, hunk) => sum + hunk.lines.length, 0),
  }));
}

export const topFolder = ({ path }: StagedChange): string => path.slice(0, path.indexOf("/") + 1);
