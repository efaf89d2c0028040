import { lstatSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { isSecretsFile } from "@whytrail/redact";
import { decodeLossy, pathWithin, readStart } from "@whytrail/system";
import { lettersAndDigits, oneLine } from "@whytrail/system/wording";

const MAX_ITEMS = 20;
const MAX_FILE_BYTES = 4 * 1024 * 1024;
/** In bytes, so that two Chinese characters do. Anything shorter is in any text. */
const SHORTEST_QUOTE = 6;

/** An item as a model wrote it: perhaps a bare quote, or with a range for its line. */
function readItem(item: unknown): { path: string; line: string | undefined; quote: string } {
  const { path, line, quote } = typeof item === "string" ? { quote: item, path: "", line: "" } : Object(item);
  return { path: String(path ?? ""), line: /\d+/.exec(String(line))?.[0], quote: String(quote ?? "") };
}

/**
 * The schema of `examined`, the quotes by which an approving reply shows that the work was read. A line number in
 * place of a quote is accepted too.
 */
export const EXAMINED = {
  type: "array",
  items: {
    type: "object",
    properties: { path: { type: "string" }, quote: { type: "string" } },
    required: ["quote"],
  },
};

export const EXAMINED_GUIDE =
  "To let the work pass, list in `examined` one to five things that you read: a short exact `quote` from the material or from a file, with the file's `path` if it has one. Where material is marked under-review, quote that. Each is looked up.";

/** Without layout, escapes and a diff's marks, which a model does not copy exactly. */
const lettersOnly = (text: string): string => lettersAndDigits(text.replace(/\\[nrt]|&lt;/g, ""));

/**
 * Why a reply's `examined` does not show that the work was read, if it does not. `prompt` is all that its agent was
 * given.
 */
export function whyUnexamined(json: unknown, prompt: string, cwd: string): string | undefined {
  const items = [Object(json).examined ?? []].flat().slice(0, MAX_ITEMS).map(readItem);
  const material = parseMaterial(prompt);
  const marked = material.filter(({ isUnderReview }) => isUnderReview);
  const work = marked.length > 0 ? marked : material;
  const [given = "", judged = ""] = [material, work].map((parts) =>
    lettersOnly(parts.map(({ text }) => text).join("")),
  );
  const mentions = (path: string) => (part: Material) => `${part.title}\n${part.text}`.includes(path);
  const isGiven = (path: string): boolean => material.some(mentions(path));
  const isBackground = (path: string): boolean =>
    material.some((part) => part.title === path && !work.includes(part));
  let isShown = false;
  for (const { path, line, quote } of items) {
    const [, name = "", place = line] = /^(.*?)(?::(\d+)(?:[-:]\d+)?)?$/s.exec(path) ?? [];
    const file = name ? readInside(cwd, name) : undefined;
    if (quote.trim()) {
      const parts = quote.split(/\.{3}|…/).map(lettersOnly);
      const isIn = (text: string): boolean => parts.every((part) => text.includes(part));
      const isInFile = file !== undefined && isIn(lettersOnly(file));
      if (!isIn(given) && !isInFile)
        return `it quotes "${oneLine(quote, 80)}", which is not in the material${name && ` or in ${oneLine(name, 80)}`}`;
      const isOfWork = isIn(judged) || (isInFile && !isBackground(name));
      isShown ||= isOfWork && parts.some((part) => Buffer.byteLength(part) >= SHORTEST_QUOTE);
    } else if (file !== undefined && place) {
      if (Number(place) < 1 || Number(place) > file.split("\n").length)
        return `it names line ${place} of ${oneLine(name, 80)}, which has no such line`;
      isShown ||= work.some(mentions(name));
    } else if (name && file === undefined && !isGiven(name)) {
      return `it names ${oneLine(name, 80)}, which is not there`;
    }
  }
  return isShown
    ? undefined
    : "it lets the work pass, and `examined` quotes nothing of the work under review";
}

interface Material {
  title: string;
  isUnderReview: boolean;
  text: string;
}

function parseMaterial(prompt: string): Material[] {
  const tags = prompt.matchAll(/^<material title="(.*)"( under-review)?>\n([\s\S]*?)\n<\/material>$/gm);
  return [...tags].map(([, title = "", mark, text = ""]) => ({ title, isUnderReview: Boolean(mark), text }));
}

/** A model's path must not tell it what lies outside the project, or in a file of secrets. */
function readInside(cwd: string, path: string): string | undefined {
  try {
    const real = realpathSync(resolve(cwd, path));
    const name = pathWithin(realpathSync(cwd), real);
    if (!name || name.startsWith(".git/") || isSecretsFile(name) || !lstatSync(real).isFile())
      return undefined;
    return decodeLossy(readStart(real, MAX_FILE_BYTES) ?? Buffer.alloc(0));
  } catch {
    return undefined;
  }
}
