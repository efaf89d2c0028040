import type { ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import spawn from "cross-spawn";
import { errorCode, UserError } from "../errors.ts";
import { findProgram } from "../find-program.ts";
import { endChild } from "./end.ts";
import { withMarker } from "./env.ts";
import { processHandleFor } from "./handle.ts";
import type { ProcessHandle, ProcessOutcome, ProcessRequest } from "./types.ts";

/** The most that `setTimeout` takes. A longer timer would fire at once. */
export const MAX_TIMEOUT_MS = 2 ** 31 - 1;
/** How long a descendant may hold the pipes after the process has gone. */
const DRAIN_MS = 100;
const NOT_FOUND: ProcessOutcome = { ending: "not-found", exitCode: null, signal: null };

/** Runs a program to its end, and leaves none of its descendants. Rejects with the signal's reason. */
export async function runProcess(request: ProcessRequest): Promise<ProcessOutcome> {
  const { argv, cwd, env } = request;
  request.signal?.throwIfAborted();
  if (!existsSync(cwd)) throw new UserError(`The folder ${cwd} does not exist.`);
  const [name = "", ...args] = argv;
  const program = findProgram(basename(name) === name ? name : resolve(cwd, name), env);
  if (!program) return NOT_FOUND;

  const marker = randomUUID();
  const child = spawn(program, args, {
    cwd,
    env: withMarker(env, marker),
    // A session of its own: orphans stay in its group, and it has no terminal to ask for a password on.
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  if (child.pid !== undefined) return supervise(child, { ...processHandleFor(child.pid), marker }, request);
  const [error]: unknown[] = await once(child, "error");
  // Such as a script whose interpreter is missing.
  if (errorCode(error) === "ENOENT" || errorCode(error) === "EACCES") return NOT_FOUND;
  throw error;
}

async function supervise(
  child: ChildProcess,
  handle: ProcessHandle,
  { input, timeoutMs, maxBytes, signal, watcher, onOutput }: ProcessRequest,
): Promise<ProcessOutcome> {
  let stoppedFor: "timeout" | "flooded" | undefined;
  let thrown: { error: unknown } | undefined;
  let wake = (): void => {};
  const woken = new Promise<void>((resolve) => {
    wake = resolve;
  });
  const stopFor = (why: typeof stoppedFor): void => {
    stoppedFor ??= why;
    wake();
  };
  const fail = (error: unknown): void => {
    thrown ??= { error };
    wake();
  };

  let bytesLeft = maxBytes;
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream]?.on("error", fail).on("data", (chunk: Buffer) => {
      try {
        if (bytesLeft > 0 && !thrown)
          onOutput(chunk.length > bytesLeft ? chunk.subarray(0, bytesLeft) : chunk, stream);
      } catch (error) {
        fail(error);
      }
      bytesLeft -= chunk.length;
      if (bytesLeft >= 0) return;
      child[stream]?.pause();
      stopFor("flooded");
    });
  }
  const closed = new Promise((resolve) => child.once("close", resolve));
  child.on("error", fail).once("exit", wake);
  // A program need not read its input.
  child.stdin?.on("error", () => {}).end(input);
  const timer = setTimeout(stopFor, Math.min(timeoutMs, MAX_TIMEOUT_MS), "timeout");
  signal?.addEventListener("abort", wake);
  try {
    watcher?.started(handle);
  } catch (error) {
    fail(error);
  }

  await woken;
  clearTimeout(timer);
  signal?.removeEventListener("abort", wake);
  const hasExited = child.exitCode !== null || child.signalCode !== null;
  if (hasExited) await waitForPipes(closed);
  await endChild(handle, hasExited);
  await waitForPipes(closed);
  for (const stream of child.stdio) stream?.destroy();
  child.unref();
  watcher?.ended(handle);

  signal?.throwIfAborted();
  if (thrown) throw thrown.error;
  return {
    ending: stoppedFor ?? "exited",
    exitCode: stoppedFor ? null : child.exitCode,
    signal: child.signalCode,
  };
}

function waitForPipes(closed: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    // Timers run before reads, so on a busy machine one more turn of the loop takes in what is waiting.
    const timer = setTimeout(() => setImmediate(resolve), DRAIN_MS);
    void closed.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
