import type { StackFrame } from "./frames.ts";

export interface FrameLocation {
  path: string;
  line: number;
}

/** The tracked files whose paths end in the same segments, as a tree that is read from the end. */
interface Ending {
  count: number;
  /** The path of one of those files. */
  path: string;
  /** The file whose whole path is this ending, if there is one. */
  whole?: string;
  longer: Map<string, Ending>;
}

interface Match extends FrameLocation {
  /** What comes before the shared segments: where the project was on the other machine. */
  root: string;
  /** Only the file's name is shared. */
  isWeak: boolean;
}

/** Folders of build output, whose line numbers are not those of the source. */
const BUILT = new Set(["dist", "build", "out", ".next", "target"]);

/** The tracked files that frames mean, each place once. A frame that could mean several files is left out. */
export function locateFrames(frames: StackFrame[], tracked: string[]): FrameLocation[] {
  const endings = indexEndings(tracked, new Set(frames.map(({ segments }) => segments.at(-1))));
  const matches = frames.flatMap((frame) => matchFrame(frame, endings) ?? []);
  const roots = new Set(matches.flatMap(({ root, isWeak }) => (isWeak || !root ? [] : root)));
  const sure = matches.filter(({ root, isWeak }) => !isWeak || !root || roots.size === 0 || roots.has(root));
  return [...new Map(sure.map(({ path, line }) => [`${line} ${path}`, { path, line }])).values()];
}

function indexEndings(tracked: string[], names: Set<string | undefined>): Ending {
  const top: Ending = { count: 0, path: "", longer: new Map() };
  for (const path of tracked) {
    const segments = path.normalize("NFC").split("/").reverse();
    if (!names.has(segments[0])) continue;
    let ending = top;
    for (const segment of segments) {
      const longer = ending.longer.get(segment) ?? { count: 0, path, longer: new Map() };
      ending.longer.set(segment, longer);
      longer.count++;
      ending = longer;
    }
    ending.whole = path;
  }
  return top;
}

function matchFrame({ segments, line, fromPackage }: StackFrame, top: Ending): Match | undefined {
  let ending = top;
  let left = segments.length;
  for (; left > 0; left--) {
    const longer = ending.longer.get(segments[left - 1] as string);
    if (!longer) break;
    ending = longer;
  }
  const shared = segments.length - left;
  const only = ending.count === 1 ? ending.path : undefined;
  if (fromPackage) {
    // Kotlin leaves the packages that all files share out of their paths.
    const path =
      left === 0 ? (ending.whole ?? only) : only?.endsWith(".kt") && ending.longer.has("kotlin") && only;
    return path ? { path, line, root: "", isWeak: false } : undefined;
  }
  if (BUILT.has(segments[left - 1] ?? "") && shared === 1) return undefined;
  // A container may hold one folder of the repository, as /app.
  const path = ending.whole ?? (shared > 1 || left <= 1 ? only : undefined);
  return path ? { path, line, root: segments.slice(0, left).join("/"), isWeak: shared === 1 } : undefined;
}
