import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  currentBranch,
  isOn,
  type ObjectStore,
  type Repo,
  readGitConfig,
  type TreeChange,
} from "@whytrail/git";
import { createRedactor, type RedactOptions } from "@whytrail/redact";
import { readStart } from "@whytrail/system";
import { configOrSalvaged, recordsEveryCommit } from "../config.ts";
import { COMMITS_FILE, HISTORY_DIR, TABLE_FILE } from "../paths.ts";
import type { DraftOptions } from "./draft.ts";
import { chooseLayout, ROLL_BYTES } from "./layout.ts";
import { isOurTable } from "./table.ts";

/** The hooks never write a history file this large. One that is larger is read only when nothing else will do. */
export const LARGE_FILE_BYTES = 2 * 1024 * 1024;

/** The repository, settings and redactor that every writer of history needs, read once for a run of a hook or a command. */
export interface WriteContext extends DraftOptions {
  repo: Repo;
  branch: string;
  settings: ReadonlyMap<string, string>;
  /** What `redactor` was made from. */
  redactOptions: RedactOptions | undefined;
  namesProducer: boolean;
  /** False with `history.record: "reasons"`: a commit then gets an entry only for what git does not hold. */
  recordsAll: boolean;
  /** False after `git config whytrail.seal false`. */
  maySeal: boolean;
  /** A sparse checkout that leaves the history off the disk. */
  isSparse: boolean;
  /** Whether a file must stay off the disk, also where the checkout has the rest of the history. */
  leavesOut(file: TreeChange): boolean;
  /** The blob id of the work tree's `commits.jsonl`, when the layout uses that file and it was small enough to cache. */
  offered: string | undefined;
  /** Why the config cannot be used. Its `redact.deny` may then be incomplete, so notes must wait. */
  configError: string | undefined;
}

export function readGitSettings(repo: Repo): Promise<Map<string, string>> {
  return readGitConfig(
    repo.root,
    "^(whytrail\\..*|remote\\..*\\.url|core\\.(sparsecheckout|comment.*)|commit\\.cleanup|i18n\\.commitencoding)$",
  );
}

export function hasRemote(settings: ReadonlyMap<string, string>): boolean {
  return [...settings.keys()].some((key) => /^remote\..*\.url$/.test(key));
}

export async function createWriteContext(
  repo: Repo,
  store: ObjectStore,
  settings: ReadonlyMap<string, string>,
): Promise<WriteContext> {
  const { config, configError } = configOrSalvaged(repo);
  const inRoot = (path: string): string => join(repo.root, path);
  const hasHistory = existsSync(inRoot(HISTORY_DIR));
  const isSparseCheckout = isOn(settings.get("core.sparsecheckout"), false);
  const layout = chooseLayout(config, hasRemote(settings));
  const size = hasHistory ? (statSync(inRoot(COMMITS_FILE), { throwIfNoEntry: false })?.size ?? 0) : 0;
  const [offered] = (
    layout === "single" && size > 0 && size < 2 * ROLL_BYTES ? [COMMITS_FILE, TABLE_FILE] : []
  ).map((path) => store.offer(readStart(inRoot(path), 2 * ROLL_BYTES) ?? Buffer.alloc(0)));
  return {
    repo,
    store,
    settings,
    now: new Date(),
    redactor: createRedactor(config.redact),
    redactOptions: config.redact,
    layout,
    branch: (await currentBranch(repo)) ?? "HEAD",
    namesProducer: !configError && config.history?.producer !== false,
    recordsAll: recordsEveryCommit(config),
    maySeal: isOn(settings.get("whytrail.seal"), true),
    isSparse: isSparseCheckout && !hasHistory,
    leavesOut: ({ path, before }) =>
      isSparseCheckout && (!hasHistory || (!!before && !existsSync(inRoot(path)))),
    leaveTable: !isOurTable(readStart(inRoot(TABLE_FILE), 256)),
    rollUnread: size > LARGE_FILE_BYTES,
    configError,
    offered,
  };
}
