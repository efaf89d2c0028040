import { oddness } from "../judge/randomness.ts";
import type { Cue } from "../places/cues.ts";
import { matchAt, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";
import { changesToIdOrDigest } from "./context.ts";

/** Only a bullet, a number or a comma stands between two items. */
const JOINT = /^[\s"'`,*•-]*(?:\d{1,2}[.)] +)?$/;
/** The rest of a heading or a sentence, up to where its list starts. */
const OPENS_LIST = /[^\n.:：]{0,60}?(?:[:：\n]| are )[\s"'`[*•-]{0,24}(?:\d{1,2}[.)] +)?/y;
const CODE = /(?<![\w-])[A-Za-z\d]{4,12}(?:-[A-Za-z\d]{4,12}){0,3}(?![\w@/-]|\.\w)/g;
const REACH = 600;

/** The next of a list of recovery codes or keys is as long as the one before. */
export function continuesList(text: string, last: Span, value: Span): boolean {
  return (
    value.end - value.start === last.end - last.start &&
    value.start - last.end < 24 &&
    JOINT.test(text.slice(last.end, value.start))
  );
}

/** The codes listed after "backup codes". One may read like a word by chance, so they are judged together. */
export function codesListedAfter(text: string, cue: Cue): Span[] {
  if (cue.kind !== "factor") return [];
  const opening = matchAt(OPENS_LIST, text, cue.end);
  if (!opening || changesToIdOrDigest(opening[0]) || /commit|fixe[ds]/i.test(opening[0])) return [];
  const from = matchEnd(opening);
  const codes: Span[] = [];
  for (const { 0: code, index } of text.slice(from, from + REACH).matchAll(CODE)) {
    const [span, last] = [{ start: from + index, end: from + index + code.length }, codes.at(-1)];
    if (code.length < 8 || !(last ? continuesList(text, last, span) : index === 0)) break;
    codes.push(span);
  }
  const all = codes.map(({ start, end }) => text.slice(start, end)).join(" ");
  return codes.length > 1 && oddness(all) > 0.34 ? codes : [];
}
