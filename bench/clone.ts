import { execFileSync } from "node:child_process";

/** A clone at the commit that a benchmark's labels were written for, with nothing checked out. */
export function cloneAt(source: string, commit: string, dir: string): void {
  execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", "--", source, dir]);
  execFileSync("git", ["-C", dir, "update-ref", "--no-deref", "HEAD", commit]);
}
