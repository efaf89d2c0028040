import { spawn } from "node:child_process";
import { tmpdir } from "node:os";
import type { Repo } from "@whytrail/git";
import { findBundle } from "@whytrail/meaning";
import { childEnv } from "@whytrail/system";
import { isLocked } from "../db/lock.ts";
import { meaningPath } from "./switch.ts";

/** A process takes a moment to get to its lock, and one that fails is not started again at every key press. */
const RESTART_MS = 5000;

/** How long it waits for the lock. After `on`, the holder is about to make way; else it is doing the same work. */
const PATIENCE_MS = { asked: 60_000, unasked: 200 };

const started = new Map<string, number>();

/** Held by whichever process embeds the history. */
export const embeddingLock = (repo: Repo): string => meaningPath(repo, "embed.lock");

export const isEmbedding = (repo: Repo): boolean =>
  Date.now() < (started.get(repo.root) ?? 0) + RESTART_MS / 5 || isLocked(embeddingLock(repo));

/** Starts the process that embeds the rest of the history. It outlives this one. */
export function embedInBackground(repo: Repo, isAsked = false): void {
  if (!isAsked && Date.now() < (started.get(repo.root) ?? 0) + RESTART_MS) return;
  started.set(repo.root, Date.now());
  // Its folder is not the repository's, which Windows could then not delete.
  const options = { cwd: tmpdir(), env: childEnv(process.env), detached: true, windowsHide: true };
  spawn(
    process.execPath,
    [findBundle("embedder.cjs"), repo.root, String(PATIENCE_MS[isAsked ? "asked" : "unasked"])],
    { ...options, stdio: "ignore" },
  )
    .on("error", () => {})
    .unref();
}
