import { chmodSync, existsSync, mkdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import type { Repo } from "@whytrail/git";
import { readNotCheckedOut, sparseCheckoutAdvice } from "@whytrail/history";
import {
  decodeLossy,
  detectEncoding,
  isInside,
  readIfPresent,
  renameWithRetry,
  replaceFile,
} from "@whytrail/system";

export interface SetupChange {
  action: "created" | "updated" | "moved" | "restored" | "removed" | "set" | "unset";
  /** A path from the repository's root, or a git setting. */
  target: string;
}

/** Files are handled as latin1, which gives back every byte that it was given. */
export const readBytes = (path: string): string | undefined => readIfPresent(path)?.toString("latin1");

export const asBytes = (text: string): string => Buffer.from(text).toString("latin1");

/** What a parser is given. The file is edited as bytes, and only ASCII is added, so UTF-16 must fail to parse. */
export function textToParse(bytes: string): string {
  const content = Buffer.from(bytes, "latin1");
  return detectEncoding(content) === "utf-8" ? decodeLossy(content) : bytes;
}

/** Makes the changes of one `init` or `uninstall`, and lists them. On a dry run it only lists them. */
export class SetupChanges {
  readonly repo: Repo;
  readonly list: SetupChange[] = [];
  readonly warnings: string[] = [];
  readonly isDryRun: boolean;

  constructor(repo: Repo, isDryRun = false) {
    this.repo = repo;
    this.isDryRun = isDryRun;
  }

  shown(path: string): string {
    return isInside(this.repo.root, path) ? relative(this.repo.root, path).replaceAll(sep, "/") : path;
  }

  /** Also reads a file that a sparse checkout leaves out. */
  read(path: string): string | undefined {
    const { root, commonDir } = this.repo;
    const mayBeTracked = isInside(root, path) && !isInside(commonDir, path);
    return (
      readBytes(path) ??
      (mayBeTracked ? readNotCheckedOut(root, this.shown(path))?.toString("latin1") : undefined)
    );
  }

  warnLeftOut(path: string): void {
    const folder = path.includes("/") ? path.replace(/\/.*/s, "") : `/${path}`;
    const warning = `This sparse checkout leaves out ${folder}, which needs a change. ${sparseCheckoutAdvice(folder)}, then this again.`;
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  }

  /**
   * An existing file keeps its mode, and a link stays a link. A file that a sparse checkout leaves out gets a warning
   * and is not written.
   */
  write(path: string, bytes: string, modeIfNew?: number): void {
    const before = this.read(path);
    if (before === bytes) return;
    if (before !== undefined && !existsSync(path)) {
      this.warnLeftOut(this.shown(path));
      return;
    }
    this.list.push({ action: before === undefined ? "created" : "updated", target: this.shown(path) });
    if (this.isDryRun) return;
    const target = before === undefined ? path : realpathSync(path);
    const mode = before === undefined ? modeIfNew : statSync(target).mode & 0o7777;
    replaceFile(target, Buffer.from(bytes, "latin1"), mode);
    if (before !== undefined && mode !== undefined) chmodSync(target, mode);
  }

  makeExecutable(path: string): void {
    this.list.push({ action: "updated", target: this.shown(path) });
    if (!this.isDryRun) chmodSync(path, 0o755);
  }

  remove(path: string): void {
    if (!existsSync(path) && this.read(path) !== undefined) {
      this.warnLeftOut(this.shown(path));
      return;
    }
    this.list.push({ action: "removed", target: this.shown(path) });
    if (!this.isDryRun) rmSync(path, { recursive: true, force: true });
  }

  move(from: string, to: string, action: "moved" | "restored"): void {
    this.list.push({
      action,
      target: action === "moved" ? `${this.shown(from)} to ${this.shown(to)}` : this.shown(to),
    });
    if (this.isDryRun) return;
    mkdirSync(dirname(to), { recursive: true });
    renameWithRetry(from, to);
  }

  async run(change: SetupChange, action: () => Promise<unknown>): Promise<void> {
    this.list.push(change);
    if (!this.isDryRun) await action();
  }
}
