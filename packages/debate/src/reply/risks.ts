import { raisesNothing } from "./concession.ts";

const BULLET = /^[-*+•] /;
const NUMBER = /^(?:\*\*)?[(（]?(\d{1,2})(?:[.)] |[、）])/;
const BEFORE_NUMBER = /(?<=[\s;；。：])(?=[(（]?\d{1,2}(?:[.)] |[、）]))/;
const LEAD_IN =
  /[:：]\*{0,2}$|^(?:i (?:see|found|have) |there are )?(?:two|three|four|several|\d) (?:critical )?(?:risks|issues|problems)(?: remain| stand out)?\.$/i;

const linesOf = (challenge: string): string[] =>
  challenge.includes("\n") ? challenge.split("\n") : numberedParts(challenge);

/** Equal for risks that differ only in case or punctuation. */
export const riskKey = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[\p{P}\s`]+/gu, " ")
    .trim();

/** The items of a list, on lines of their own or numbered within one. Prose is a single risk. */
export function risksIn(challenge: string): string[] {
  const lines = linesOf(challenge);
  // Bullets under a numbered item, or indented under a bullet, are its details.
  const isNumbered = lines.some((line) => NUMBER.test(line.trim()));
  const bullets = lines.filter((line) => BULLET.test(line.trimStart()));
  const depth = bullets.reduce((least, line) => Math.min(least, line.search(/\S/)), Number.POSITIVE_INFINITY);
  const items: string[][] = [];
  for (const line of lines) {
    const bare = line.trim();
    const starts = isNumbered ? NUMBER.test(bare) : BULLET.test(bare) && line.search(/\S/) <= depth + 1;
    if (starts || items.length === 0)
      items.push([bare.replace(BULLET, "").replace(NUMBER, (mark) => (mark[0] === "*" ? "**" : ""))]);
    else items.at(-1)?.push(bare);
  }
  return items
    .map((parts) => parts.filter(Boolean).join(" ").trim())
    .filter((text, at, all) => !(at === 0 && all.length > 1 && LEAD_IN.test(text)))
    .filter((text) => !raisesNothing(text));
}

/** Only a count from 1 is a list: "it fails on Node 20. Then…" is not. */
function numberedParts(line: string): string[] {
  const parts: string[][] = [];
  let next = 1;
  for (const piece of line.split(BEFORE_NUMBER)) {
    const starts = Number(NUMBER.exec(piece)?.[1]) === next;
    if (starts) next++;
    if (starts || parts.length === 0) parts.push([piece]);
    else parts.at(-1)?.push(piece);
  }
  return next > 2 ? parts.map((pieces) => pieces.join("")) : [line];
}
