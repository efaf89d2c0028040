// Starting git from Node costs several times what it costs from sh. So a shim may run the usual read-only commands
// while Node starts, and hand over what they printed. A command that it did not run is simply run now.

export interface PrefetchedOutput {
  stdout: Buffer;
  exitCode: number;
}

const prefetched = new Map<string, PrefetchedOutput>();

/**
 * Takes a tree's id and a newline, then for each command its arguments, its output and its exit code. Each is
 * followed by that id between NULs, which nothing in that tree can contain.
 */
export function loadPrefetchedOutput(stream: Buffer): void {
  const tree = /^([0-9a-f]{40,64})\n/.exec(stream.toString("latin1", 0, 65))?.[1];
  if (!tree) return;
  const divider = `\0${tree}\0`;
  const parts: Buffer[] = [];
  for (
    let start = tree.length + 1, end = stream.indexOf(divider);
    end >= 0;
    end = stream.indexOf(divider, start)
  ) {
    parts.push(stream.subarray(start, end));
    start = end + divider.length;
  }
  for (let at = 0; at + 2 < parts.length; at += 3) {
    const [args, stdout, exitCode] = parts.slice(at, at + 3) as [Buffer, Buffer, Buffer];
    prefetched.set(args.toString(), { stdout, exitCode: Number(exitCode.toString()) });
  }
}

/** Drops the prefetched output. Call it when the repository may have changed since the shim ran. */
export function clearPrefetchedOutput(): void {
  prefetched.clear();
}

/**
 * The prefetched output of a command, if it exited with a code that the caller allows. Each is handed out only once,
 * except the diff between two given trees, which cannot change.
 */
export function takePrefetched(
  args: readonly string[],
  okCodes: readonly number[] = [],
): PrefetchedOutput | undefined {
  const key = args.join(" ");
  const output = prefetched.get(key);
  if (!args.includes("diff-tree")) prefetched.delete(key);
  return output && [0, ...okCodes].includes(output.exitCode) ? output : undefined;
}
