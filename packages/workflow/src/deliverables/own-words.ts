import { lettersAndDigits } from "@whytrail/system/wording";
import { LIST_MARK, type OutlineLine, readOutline } from "./outline.ts";

export const PLACEHOLDER = /\{\{[^{}]{0,200}\}\}/g;
/** Shorter lines, such as "L1", may be in a template's advice and still be someone's answer. */
const SHORTEST_QUOTE = 16;
const NONE =
  /^(?:none(?:left|remain(?:ing)?|atthistime|sofar)?|na|no|nothing|notapplicable|(?:thereare)?no(?:open)?questions|无|無|暂无|没有|不适用)$/;

const comparableWords = (text: string): string =>
  lettersAndDigits(
    text
      .replace(LIST_MARK, "")
      .replace(PLACEHOLDER, "")
      .replace(/^[*_]*(?:R|AC)\d+\b/i, ""),
  );

export const saysNone = ({ text }: OutlineLine): boolean => NONE.test(comparableWords(text));

/** Tells the lines that someone wrote from the template's, however those were wrapped, marked up or trimmed. */
export function ownWords(template: string): (line: OutlineLine) => boolean {
  const whole = lettersAndDigits(template);
  const bare = (text: string): string => comparableWords(text.replace(/[{}]/g, ""));
  const given = readOutline(template.replace(/<!--|-->/g, "")).filter((line) => !saysNone(line));
  const known = new Set(["", ...given.flatMap(({ text }) => [comparableWords(text), bare(text)])]);
  return ({ text }) => {
    const words = comparableWords(text);
    return !known.has(words) && !(words.length >= SHORTEST_QUOTE && whole.includes(words));
  };
}
