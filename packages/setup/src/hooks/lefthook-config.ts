import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { isMap, isScalar, isSeq, parseDocument, parse as parseYaml, type YAMLMap } from "yaml";
import { BOM, lineEnd } from "../agents/config-file.ts";
import { append, detach, getNodeValue, holdsOnly, member, parseJson } from "../agents/json-text.ts";
import { asBytes, textToParse } from "../changes.ts";
import { HOOK_NAMES, LINE_MARK } from "./line.ts";

// The config is edited as text, by insertion only, so that its layout and comments stay.

/** lefthook's scripts source this before they start lefthook. */
export const RC_FILE = ".lefthook/whytrail.rc";
/**
 * Links a clone whose scripts lack the rc file; that clone's first entry is pending. It has no double quote, which
 * lefthook on Windows does not escape.
 */
const LINK_JOB = "test x != x$WHYTRAIL$WHYTRAIL_HOOK || whytrail link >/dev/null 2>&1 || true";
const JOB_PATH = ["pre-commit", "commands", "whytrail"];

/** The main config, in the order in which lefthook looks. */
export function lefthookConfig(root: string): string | undefined {
  return [".yml", ".yaml", ".json", ".jsonc", ".toml"]
    .flatMap((ending) =>
      ["lefthook", ".lefthook", ".config/lefthook"].map((stem) => join(root, stem + ending)),
    )
    .find((path) => existsSync(path));
}

interface Format {
  read(text: string): unknown;
  /** Sets a key that is not there. It may throw or give a wrong text, since the result is checked. */
  set(text: string, path: string[], value: string): string;
  remove(text: string): string;
}

const marked = (text: string, lines: string[]): string =>
  lines.map((line) => line + LINE_MARK + lineEnd(text)).join("");
const ended = (text: string): string => (text === "" || text.endsWith("\n") ? text : text + lineEnd(text));
const isMarked = (line: string): boolean => line.trimEnd().endsWith(LINE_MARK);
const depth = (line: string): number => line.search(/\S/);

const YAML: Format = {
  read: (text) => parseYaml(textToParse(text), { merge: true, logLevel: "error" }),
  set(bytes, path, value) {
    const text = Buffer.from(bytes, "latin1").toString();
    const document = parseDocument(text);
    const known = path.findIndex((_, at) => !document.hasIn(path.slice(0, at + 1)));
    const first = known > 0 ? (document.getIn(path.slice(0, known)) as YAMLMap).items[0]?.key : undefined;
    const offset = isScalar(first) ? (first.range?.[0] ?? 0) : 0;
    const start = text.lastIndexOf("\n", offset) + 1;
    const indent = known > 0 ? text.slice(start, offset) : "";
    const unit = /^ +(?=[^#\s])/m.exec(text)?.[0] ?? "  ";
    const lines = path.slice(known).map((key, at) => `${indent}${unit.repeat(at)}${key}:`);
    // Prettier may fold a long plain value, but never a block, in which the mark becomes part of the value.
    const ending = value.endsWith(LINE_MARK)
      ? [`${lines.at(-1)} |-`, indent + unit.repeat(lines.length) + value.replace(LINE_MARK, "")]
      : [`${lines.at(-1)} ${value}`];
    const added = marked(text, [...lines.slice(0, -1), ...ending]);
    return asBytes(known > 0 ? text.slice(0, start) + added + text.slice(start) : ended(text) + added);
  },
  remove(text) {
    const kept: string[] = [];
    for (const line of text.split(/(?<=\n)/).reverse()) {
      // A key of ours stays if someone has put more under it.
      const below = kept.find((next) => /^\s*[^#\s]/.test(next)) ?? "";
      if (!isMarked(line)) kept.unshift(line);
      else if (depth(below) > depth(line)) kept.unshift(line.replace(LINE_MARK, ""));
    }
    return kept.join("");
  },
};

const TOML: Format = {
  read: (text) => parseToml(textToParse(text)),
  set(text, path, value) {
    const pair = `${path.at(-1)} = "${value}"`;
    if (path.length > 1) return ended(text) + marked(text, [`[${path.slice(0, -1).join(".")}]`, pair]);
    const start = text.startsWith(BOM) ? BOM.length : 0;
    return text.slice(0, start) + marked(text, [pair]) + text.slice(start);
  },
  remove: (text) =>
    (text.startsWith(BOM) ? BOM : "") +
    text
      .slice(text.startsWith(BOM) ? BOM.length : 0)
      .split(/(?<=\n)/)
      .filter((line) => !isMarked(line))
      .join(""),
};

const nodeAt = (text: string, path: string[]) => path.reduce(member, parseJson(text));

const JSONC: Format = {
  read(text) {
    const root = parseJson(text);
    return root && getNodeValue(root);
  },
  set(text, path, value) {
    const known = path.findIndex((_, at) => !nodeAt(text, path.slice(0, at + 1)));
    const parent = nodeAt(text, path.slice(0, known));
    const nested = path.slice(known + 1).reduceRight<unknown>((inner, key) => ({ [key]: inner }), value);
    return parent ? append(text, parent, path[known], nested) : text;
  },
  remove(before) {
    const rc = nodeAt(before, ["rc"]);
    const text = rc?.value === RC_FILE ? detach(before, rc) : before;
    let job = nodeAt(text, JOB_PATH);
    // The objects that hold nothing else go with it.
    while (job?.parent?.parent?.parent && holdsOnly(text, job.parent.parent, job)) job = job.parent.parent;
    return job ? detach(text, job) : text;
  },
};

const formatOf = (path: string): Format =>
  extname(path) === ".toml" ? TOML : extname(path).startsWith(".json") ? JSONC : YAML;

/** Every value with its path, as text that can be compared. */
function leaves(value: unknown, path: string[] = []): string[] {
  if (typeof value !== "object" || value === null)
    return path.length > 0 ? [JSON.stringify([path, value])] : [];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]));
}

/** Adds a setting. Returns the text unchanged if the key is there, or if the edit would change any other value. */
function withValue(format: Format, text: string, path: string[], value: string): string {
  const before = leaves(format.read(text));
  if (before.some((leaf) => leaf.startsWith(`[${JSON.stringify(path)}`))) return text;
  try {
    const edited = format.set(text, path, value);
    const wanted = [...before, JSON.stringify([path, value])];
    return leaves(format.read(edited)).sort().join() === wanted.sort().join() ? edited : text;
  } catch {
    return text;
  }
}

/** Throws if the config cannot be read. An `rc` of the user's own stays. */
export function withOurSettings(path: string, text: string, withJob: boolean): string {
  const format = formatOf(path);
  const linked = withJob
    ? withValue(format, text, [...JOB_PATH, "run"], LINK_JOB + (format === YAML ? LINE_MARK : ""))
    : text;
  return withValue(format, linked, ["rc"], RC_FILE);
}

export const withoutOurSettings = (path: string, text: string): string => formatOf(path).remove(text);

/** Takes out the jobs through which the first release ran its hooks. The empty text when nothing else is left. */
export function withoutHookJobs(path: string, text: string): string {
  if (formatOf(path) !== YAML || !text.includes("whytrail_hook=")) return text;
  const document = parseDocument(textToParse(text));
  const isOurs = (item: unknown): boolean =>
    isMap(item) && String(item.get("run")).includes("whytrail_hook=");
  for (const hook of HOOK_NAMES) {
    for (const key of ["setup", "jobs"]) {
      const list = document.getIn([hook, key]);
      if (!isSeq(list) || !list.items.some(isOurs)) continue;
      list.items = list.items.filter((item) => !isOurs(item));
      if (list.items.length === 0) document.deleteIn([hook, key]);
      const rest = document.get(hook);
      if (isMap(rest) && rest.items.length === 0) document.delete(hook);
    }
  }
  if (isMap(document.contents) && document.contents.items.length === 0) return "";
  return asBytes(document.toString({ lineWidth: 0, flowCollectionPadding: false }));
}
