/** A place that a stack trace names. */
export interface StackFrame {
  /** The path's segments, as the machine that ran the code had them. */
  segments: string[];
  line: number;
  /** The path was made from a JVM package, so all of it must match. */
  fromPackage: boolean;
}

const MAX_PATH = 1000;

// Each starts at a fixed mark and has bounded repeats, so that a line of any length takes linear time.
const PYTHON = /File \\?"([^"\n]{1,1000}?)\\?", line (\d{1,9})/;
const JVM = /\(([\w$-]{1,200}\.(?:java|kts?|scala|groovy|clj)):(\d{1,9})\)/;
// `.ts:12`, `.ts?t=1:12`, and .NET's `.cs:line 12` in any language.
const GENERAL = /(\.[A-Za-z]\w{0,9})(?:\?[^\s:]{0,200})?:(?:\p{L}{1,10} )?(\d{1,9})(?::\d{1,9})?/u;
const PLACE = new RegExp([PYTHON, JVM, GENERAL].map(({ source }) => source).join("|"), "gu");
const PATH_START = /(?:^|[\s@'"])\(?(?=[/\\]|\.\.?[/\\]|[A-Za-z]:[/\\]|[a-z-]{2,20}:)/g;

const LIBRARY_FOLDERS = new Set(
  "node_modules site-packages dist-packages gems rustc .cargo .rustup .nuget .yarn .pnpm .vite".split(" "),
);
const LIBRARY_PATHS =
  /^(?:node|bun|ext):|^<|\/lib(?:64)?\/(?:python[\d.]*|ruby|go[\d.-]*)\/|\/python[\d.]*\/lib\/|\/pkg\/mod\/|@v\d+\.\d+\.\d|\/(?:local|files)\/go\/src\/|\/hostedtoolcache\/|\/libexec\/src\//i;

/** The frames outside libraries and runtimes, innermost first. */
export function readFrames(trace: string): StackFrame[] {
  const frames: StackFrame[] = [];
  const python: StackFrame[] = [];
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a trace from a terminal has colours
  for (const text of trace.replace(/\x1b\[[\d;]{0,20}m/g, "").split(/[\r\n]/)) {
    let from = 0;
    for (const match of text.matchAll(PLACE)) {
      const [whole, quoted, quotedLine, source, sourceLine, extension, line] = match;
      const before = text.slice(Math.max(from, match.index - MAX_PATH), match.index);
      from = match.index + whole.length;
      const path = quoted ?? (source ? inPackage(before, source) : pathEnding(before) + extension);
      const segments = splitPath(path);
      const frame = {
        segments,
        line: Number(quotedLine ?? sourceLine ?? line),
        fromPackage: Boolean(source),
      };
      if (frame.line > 0 && !isLibrary(path, segments)) (quoted ? python : frames).push(frame);
    }
  }
  // Python prints the innermost call last.
  return [...python.reverse(), ...frames];
}

/** `app//com.acme.Cart$Item.add` and `Cart.java` give `com/acme/Cart.java`. */
function inPackage(before: string, source: string): string {
  const method = before.split(/[\s/]/).at(-1) ?? "";
  return [...method.split(".").slice(0, -2), source].join("/");
}

/** A path may hold spaces and brackets, so it runs from the last thing that looks like a path's start. */
function pathEnding(before: string): string {
  const start = [...before.matchAll(PATH_START)].at(-1);
  if (start) return before.slice(start.index + start[0].length);
  const slash = before.search(/[/\\]/);
  const lead = slash < 0 ? before : before.slice(0, slash);
  return (lead.split(/[\s('"]/).at(-1) ?? "") + before.slice(lead.length);
}

function splitPath(path: string): string[] {
  const isUrl = /^[a-z-]{2,20}:\/\//.test(path);
  const plain = isUrl ? decoded(path.replace(/^[a-z-]+:\/\/[^/]*/, "")) : path;
  const segments: string[] = [];
  for (const segment of plain.normalize("NFC").split(/[/\\]/)) {
    if (segment === "..") segments.pop();
    else if (!/^(?:\.?|[A-Za-z]:)$/.test(segment)) segments.push(segment);
  }
  return segments;
}

function decoded(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

function isLibrary(path: string, segments: string[]): boolean {
  return (
    segments.some((segment) => LIBRARY_FOLDERS.has(segment)) || LIBRARY_PATHS.test(path.replaceAll("\\", "/"))
  );
}
