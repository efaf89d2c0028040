import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { errorCode, findProgram, UserError } from "@whytrail/system";
import { GitError } from "./errors.ts";
import { takePrefetched } from "./prefetched.ts";

export interface GitOptions {
  input?: string | Buffer | undefined;
  env?: Record<string, string> | undefined;
  /** Exit codes besides 0 that are answers, not failures. */
  okCodes?: readonly number[] | undefined;
  /** Stops git once it has printed this much. The result is then marked `truncated`. */
  maxBytes?: number | undefined;
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface GitResult {
  stdout: Buffer;
  exitCode: number;
  truncated: boolean;
}

export interface GitProcess {
  child: ChildProcessWithoutNullStreams;
  /** Resolves with the exit code, or rejects unless that is 0 or one of `okCodes`. */
  exited: Promise<number>;
}

const STDERR_KEPT = 8192;
const NOT_FOUND = "git was not found. Install it, or add it to PATH.";

/** Windows looks for a bare name in the child's folder first, where a cloned repository could hold a git.exe. */
function gitProgram(): string {
  const program = process.platform === "win32" ? findProgram("git.exe", process.env) : "git";
  if (!program) throw new UserError(NOT_FOUND);
  return program;
}

/** Starts git. Every git process of the product starts here, and none goes through a shell. */
export function startGit(cwd: string, args: readonly string[], options: GitOptions = {}): GitProcess {
  const child = spawn(gitProgram(), args, {
    cwd,
    env: options.env ? { ...process.env, ...options.env } : process.env,
    timeout: options.timeoutMs,
    signal: options.signal,
    windowsHide: true,
  });
  let stderr = "";
  child.stderr.on("data", (chunk: Buffer) => {
    if (stderr.length < STDERR_KEPT) stderr += chunk;
  });
  // Git may exit before it has read its input; the exit code tells what happened.
  child.stdin.on("error", () => {});
  const exited = new Promise<number>((resolve, reject) => {
    child.on("error", (error) => reject(errorCode(error) === "ENOENT" ? new UserError(NOT_FOUND) : error));
    child.on("close", (code) => {
      if (code === 0 || (code !== null && options.okCodes?.includes(code))) resolve(code);
      else reject(new GitError(args, code, stderr));
    });
  });
  // A caller that stops git early never awaits this.
  exited.catch(() => {});
  return { child, exited };
}

export async function runGit(
  cwd: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<GitResult> {
  const prefetched = takePrefetched(args, options.okCodes);
  if (prefetched) return { ...prefetched, truncated: false };
  const { child, exited } = startGit(cwd, args, options);
  const limit = options.maxBytes ?? Number.POSITIVE_INFINITY;
  const chunks: Buffer[] = [];
  let size = 0;
  child.stdout.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= limit) return;
    child.stdout.destroy();
    child.kill();
  });
  child.stdin.end(options.input);
  const exitCode = await exited.catch((error: unknown) => {
    if (size > limit) return 0;
    throw error;
  });
  return { stdout: Buffer.concat(chunks, Math.min(size, limit)), exitCode, truncated: size > limit };
}

/** What git printed, as text, without its final newline. */
export async function git(cwd: string, args: readonly string[], options?: GitOptions): Promise<string> {
  const text = (await runGit(cwd, args, options)).stdout.toString();
  return text.endsWith("\n") ? text.slice(0, -1) : text;
}

/** The non-empty records that git printed: lines, or NUL-separated with `-z`. */
export async function gitRecords(
  cwd: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<string[]> {
  return (await git(cwd, args, options)).split(args.includes("-z") ? "\0" : "\n").filter(Boolean);
}

/** Git's output as it comes, for output too large to hold. Leaving the loop stops git. */
export async function* streamGit(
  cwd: string,
  args: readonly string[],
  options: GitOptions = {},
): AsyncGenerator<Buffer> {
  const prefetched = takePrefetched(args, options.okCodes);
  if (prefetched) return yield prefetched.stdout;
  const { child, exited } = startGit(cwd, args, options);
  child.stdin.end(options.input);
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    await exited;
  } finally {
    child.kill();
  }
}

/** Runs git where the user sees it, so that hooks, an editor and a signer can ask. Resolves with whether it succeeded. */
export function runGitAttached(cwd: string, args: readonly string[], signal?: AbortSignal): Promise<boolean> {
  signal?.throwIfAborted();
  // An editor needs the terminal. Anywhere else, stdout is kept for the caller's result.
  const child = spawn(gitProgram(), args, {
    cwd,
    stdio: ["inherit", process.stdout.isTTY ? 1 : 2, 2],
    windowsHide: true,
  });
  const stop = (): void => void child.kill();
  signal?.addEventListener("abort", stop);
  return new Promise<boolean>((resolve, reject) => {
    child.on("error", reject).on("exit", (code) => resolve(code === 0));
  }).finally(() => signal?.removeEventListener("abort", stop));
}

/** Runs git and waits for it. For a short command this costs less than the streams of `runGit`. */
export function runGitSync(cwd: string, args: readonly string[], input: string | Buffer = ""): Buffer {
  const { status, stdout, stderr, error } = spawnSync(gitProgram(), args, {
    cwd,
    input,
    windowsHide: true,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (status === 0) return stdout;
  throw stderr ? new GitError(args, status, stderr.toString()) : error;
}
