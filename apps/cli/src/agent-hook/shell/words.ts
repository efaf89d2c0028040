import type { Assignment, HereDoc, ParsedScript, Word, WordPart } from "unbash";

/** Undefined where only running the command would tell. */
export type Known = string | undefined;

export interface Expansions {
  variable(name: string): Known;
  /** What `$(…)` prints. */
  output(script: ParsedScript): Known;
}

/** Bounds a variable that is doubled over and over, and braces that multiply. */
const MAX_CHARS = 2 * 1024 * 1024;
const MAX_WORDS = 1000;

export function joinKnown(texts: readonly Known[], separator = ""): Known {
  const size = texts.reduce((sum, text) => sum + (text?.length ?? Number.POSITIVE_INFINITY), 0);
  return size > MAX_CHARS ? undefined : texts.join(separator);
}

/** A word where the shell does not split it, as in an assignment or after `>`. */
export function wordText(word: Word, shell: Expansions): Known {
  const text = word.parts ? partsText(word.parts, shell) : word.value;
  return withHome(word, text, shell);
}

/** The arguments that a word becomes. A glob stays as it is, since git reads it as a pathspec. */
export function wordArguments(word: Word | Assignment, shell: Expansions): Known[] {
  if (word.type === "Assignment")
    return [
      joinKnown([word.name, word.value.type === "Word" ? wordText(word.value, shell) : undefined], "="),
    ];
  const [only, another] = word.parts ?? [];
  if (only && !another && only.type.endsWith("Expansion") && only.type !== "BraceExpansion")
    return partText(only, shell)?.split(/\s+/).filter(Boolean) ?? [undefined];
  let texts: Known[] = [word.parts ? "" : word.value];
  for (const part of word.parts ?? []) {
    const isList =
      part.type === "BraceExpansion" && /^\{[\w./,@-]*\}$/.test(part.text) && part.text.includes(",");
    const ends = isList ? part.text.slice(1, -1).split(",") : [partText(part, shell)];
    if (texts.length * ends.length > MAX_WORDS) return [undefined];
    texts = texts.flatMap((start) => ends.map((end) => joinKnown([start, end])));
  }
  return texts.map((text) => withHome(word, text, shell));
}

export function hereDocText({ body, delimiter, operator }: HereDoc, shell: Expansions): Known {
  const text = body.parts && !delimiter?.quoted ? partsText(body.parts, shell) : body.text;
  return operator === "<<-" ? text?.replace(/^\t+/gm, "") : text;
}

function withHome(word: Word, text: Known, shell: Expansions): Known {
  return /^~(?:\/|$)/.test(word.text) ? joinKnown([shell.variable("HOME"), text?.slice(1)]) : text;
}

function partsText(parts: readonly WordPart[], shell: Expansions): Known {
  return joinKnown(parts.map((part) => partText(part, shell)));
}

function partText(part: WordPart, shell: Expansions): Known {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
    case "Glob":
      return part.value;
    case "DoubleQuoted":
    case "LocaleString":
      return partsText(part.parts, shell);
    case "SimpleExpansion":
      return shell.variable(part.text.slice(1));
    case "ParameterExpansion":
      return part.operation || part.prefix || part.index ? undefined : shell.variable(part.parameter);
    case "CommandExpansion":
      return withoutLastBreaks(part.script && shell.output(part.script));
    default:
      return undefined;
  }
}

function withoutLastBreaks(text: Known): Known {
  let end = text?.length ?? 0;
  while (text?.[end - 1] === "\n") end--;
  return text?.slice(0, end);
}
