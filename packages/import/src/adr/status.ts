import { stripMarkup } from "../markdown.ts";
import { recordName } from "./names.ts";

export type AdrStatus = "accepted" | "proposed" | "rejected" | "deprecated" | "superseded" | "unknown";

const WORDS: [AdrStatus, RegExp][] = [
  [
    "rejected",
    /^(?:rejected|declined|withdrawn|abandoned|not accepted|已?被?(?:拒[绝絕]|否[决決]|驳回|撤回)|[不未]予?(?:采纳|接受|通过))/,
  ],
  [
    "deprecated",
    /^(?:deprecated|obsolete|discontinued|retired|reverted|已?被?(?:[废廢][弃棄止除]|弃用|作废|过时))/,
  ],
  [
    "proposed",
    /^(?:propos|provisional|postponed|draft|pending|open|on hold|deferred|wip|rfc|(?:in|under) (?:review|discussion|progress)|已?提[议議案出]|草[案稿]|待|讨论中|评审中|搁置|暂缓)/,
  ],
  [
    "accepted",
    /^(?:accepted|approved|adopted|agreed|active|decided|done|final|implement(?:ed|able)|released|ready-for-release|recommended|amended|part(?:ial)?ly super|已?(?:接受|[采採][纳納用]|批准|通[过過]|生效|决定|确[定认]|实[施现]|完成)|部分|已?[被由].{1,200}(?:补充|修订|修正))/,
  ],
];

const REPLACED_BY =
  /^(?:(?:super[sc]ee?ded|replaced)(?:[ _-]by)?\b|已?(?:被|由).{0,300}(?:取代|替代|代替)|已(?:取代|替代)(?=$|[（(，,]))|\b(?:super[sc]ee?ded|replaced) by\b|[，,（(]已?被.{1,300}(?:取代|替代)/i;
const REPLACES = /(?:^|[.,;(，；（] ?)(?:(?:super[sc]ee?des|replaces)\b|取代|替代)/i;
const NOTHING_NAMED = /^[^:：]{1,20}(?:by|des|取代|替代)[:：]\s*(?:none|n\/a|无|[-–—])\.?\s*$/i;
const IN_PART = /\bpart(?:ial)?ly\b|\bin part\b|\bparts? of\b|部分/i;

/** A record that another one names: by its file or folder, or by its number. */
export type Reference = { name: string } | { number: number };

export interface StatusAndLinks {
  status: AdrStatus;
  replacedBy: Reference[];
  replaces: Reference[];
}

export const isStatusWord = (text: string): boolean =>
  WORDS.some(([, words]) => words.test(text.toLowerCase()));

const fromFirstLetter = (line: string): string => line.slice(0, 2000).replace(/^[^\p{L}]+/u, "");

/** Reads the status lines, of which the last counts, and any other lines that say what supersedes what. */
export function readStatusAndLinks(
  statusLines: readonly string[],
  otherLines: readonly string[],
): StatusAndLinks {
  const standing: StatusAndLinks = { status: "accepted", replacedBy: [], replaces: [] };
  const stated = statusLines.map((line) => fromFirstLetter(stripMarkup(line)).toLowerCase()).filter(Boolean);
  const known = stated.flatMap((line) => WORDS.find(([, words]) => words.test(line))?.[0] ?? []);
  const isLink = (line: string): boolean =>
    REPLACES.test(line) || /^(?:amend|clarif|relate|extend)/.test(line);
  standing.status = known.at(-1) ?? (stated.every(isLink) ? "accepted" : "unknown");
  for (const [at, raw] of [...statusLines, ...otherLines].entries()) {
    const line = fromFirstLetter(raw.replaceAll("**", "").replace(/^[\s*>-]*\[(super[^\]]*)\](?!\()/i, "$1"));
    if (NOTHING_NAMED.test(line)) continue;
    if (IN_PART.test(line.replace(/\[[^\]]*\]\([^)]*\)/g, ""))) continue;
    const isStatus = at < statusLines.length;
    const [by, replaces] = [REPLACED_BY.exec(line), REPLACES.exec(line)];
    // Outside the status, only a line that begins so speaks of this record.
    const counts = (cue: RegExpExecArray | null): cue is RegExpExecArray =>
      !!cue && (isStatus || cue.index === 0);
    const after = (cue: RegExpExecArray, other: RegExpExecArray | null): Reference[] =>
      references(line.slice(cue.index, other && other.index > cue.index ? other.index : undefined));
    if (counts(by) && (isStatus || after(by, replaces).length > 0)) {
      standing.status = "superseded";
      standing.replacedBy.push(...after(by, replaces));
    }
    if (counts(replaces)) standing.replaces.push(...after(replaces, by));
  }
  return standing;
}

function references(text: string): Reference[] {
  const paths = text.match(
    /[^\s\\()[\]<>"'`:：,，]{1,200}\.(?:md|markdown|mdx|rst|adoc|asciidoc)\b|(?<=\]\(\.\.\/)[^\s/()]{1,200}(?=\/?\))/gi,
  );
  if (paths) return paths.map((path) => ({ name: recordName(path.replaceAll("%20", " ")) }));
  const undated = text.replace(/\d{4}[-/.年]\d\d?[-/.月]\d\d?|\bhttps?:\S+/g, "");
  // "Replaces 3 scripts" names no record.
  const numbers = undated.matchAll(
    /(?:\bADR[\s#_-]{0,2}|\b(?=0\d))(\d{1,8})\b|(?:by|des|ces)[:：]? #?(\d{1,8})(?=\.|\s*$)/gi,
  );
  return Array.from(numbers, ([, named, bare]) => ({ number: Number(named ?? bare) }));
}
