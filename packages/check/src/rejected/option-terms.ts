import { isAlgorithm, knownSpellings, type Spelling, spell, sqlSpelling } from "./apis.ts";
import { broughtInBy, isService, knownName, squash } from "./technologies.ts";
import { isAlsoWord, isEveryday, isFiller, marksName } from "./words.ts";

/** One thing that an option names. */
export interface Term {
  /** Squashed, as `packageNames` gives them. */
  names: string[];
  spellings: Spelling[];
  /** `known` is in a table, `code` is written like code, and `guess` is only no everyday word. */
  certainty: "known" | "code" | "guess";
  /** `bare` is "Redis", `purpose` is "Redis for sessions", and `feature` is "Redis streams". */
  form: "bare" | "purpose" | "feature";
}

const OPTION_CHARS = 200;
const KINDS = ["orm", "messagebroker"];
export const WORD = /`[^`]+`|[@.]?[\w$]+(?:(?:[-./#=]|::)[\w$]+)*(?:!?\(\))?/g;
const ALTERNATIVES = /\s(?:or|and|like|such as|vs\.?|\+|\/|&)\s|\be\.g\.|[,;，；、或和（）]|\s\(|(?<!\()\)/;
/** What follows these is a purpose, or the thing that stays. */
const ASIDE =
  /\s(?:for|as|because|since|when|so|that|which|without|instead of|rather than|in place of|in front of|on top of|alongside|behind)\s.*/i;
const MEANS = /\s(?:with|via|using|in|into|on|through|to|from|by|over)\s|[\u3000-\u9fff]+/i;
const CODE_SHAPE = /[a-z][A-Z]|\w(?:[._#=]|::)\w|^[._$]|\)$/;

const term = (names: string[], spellings: Spelling[], certainty: Term["certainty"]): Term => ({
  names,
  spellings,
  certainty,
  form: "bare",
});

function knownTerm(text: string): Term | undefined {
  const name = squash(text);
  for (const form of [name, name.replace(/s$/, ""), name.replace(/(?:js|\d)$/, "")]) {
    const known = knownName(form);
    const spellings = knownSpellings(known ?? form);
    if (known || spellings.length > 0) return term([known ?? form], spellings, "known");
  }
  return undefined;
}

function codeTerm(word: string): Term | undefined {
  const code = word.replace(/^new |\(.*\)$/g, "").replace(/^\w+(?:\.prototype\.|#)/, ".");
  if (!/^[@.]?[A-Za-z_$][\w$./:=!-]+$/.test(code)) return undefined;
  const names = [squash(code), squash(code.replace(/[.-]?js$/i, ""))];
  const isApi = !/[/@-]|\.js$/i.test(code);
  // A plain word may also be anybody's variable, so it has to be called.
  const isPlain = /^[a-z]+!?$/.test(code);
  const written = isPlain || word.startsWith("new ") ? [`${code}(`] : [code];
  if (isPlain && word.endsWith(")")) written.push(`.${code}(`);
  return term([...new Set(names)], isApi ? written.map(spell) : [], "code");
}

/** `isNamed`: something marks the word as a name. `isAlone`: it is all that its phrase says. */
function termOfWord(typed: string, isNamed: boolean, isAlone: boolean): Term | undefined {
  const word = typed.replace(/^`|`$/g, "");
  const lower = word.toLowerCase();
  if (isAlsoWord(lower) && !isNamed && !isAlone && (word === lower || /^requests?$/.test(lower)))
    return undefined;
  const known = knownTerm(word);
  if (known) return known;
  if (word !== typed || CODE_SHAPE.test(word) || /^@|\//.test(word)) return codeTerm(word);
  if (!/^[a-z]./.test(lower)) return undefined;
  // Everyday words are a name once they are joined, as in node-cron.
  const parts = isAlone ? [squash(word)] : lower.split("-");
  if (!isNamed && !isAlsoWord(lower) && parts.every(isEveryday)) return undefined;
  const spellings = isAlone && !isAlsoWord(lower) ? (codeTerm(word)?.spellings ?? []) : [];
  return term([squash(word)], spellings, broughtInBy(squash(word)).length > 0 ? "known" : "guess");
}

/** "Kafka/RabbitMQ" and "AES-ECB" hold several names. `gorilla/mux` and `redis-mock` are one. */
function splitWord(word: string): string[] {
  const bare = word.replace(/-(?:based|backed|style|powered)$/i, "");
  const halves = bare.split("/");
  if (!/^[@`]/.test(bare) && (/[A-Z]/.test(bare) || halves.every(knownTerm)) && !/^\w+\.\w+\//.test(bare)) {
    if (halves.length > 1) return halves;
  }
  const algorithm = bare.split("-").findLast((part) => isAlgorithm(part.toLowerCase()));
  return [algorithm && /^[A-Z]/.test(bare) ? algorithm : bare];
}

function termsOfPhrase(phrase: string): Term[] {
  const all = (phrase.replace(/['’]s\b/g, "").match(WORD) ?? []).flatMap(splitWord);
  const words = all.filter((word) => !isFiller(squash(word)) || /[`(]/.test(word));
  const joined = words.length > 1 ? knownTerm(words.join("")) : undefined;
  if (joined) return [joined];
  const isIndefinite = /^an?$/i.test(all[0] ?? "");
  const isAlone = words.length === 1 && !isIndefinite;
  const isNamed = isAlone && all.some((word) => marksName(word.toLowerCase()));
  const terms: Term[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const next = words[at + 1];
    const pair = next && !/^\d+$/.test(next) ? knownTerm(word + next) : undefined;
    const found = pair ?? termOfWord(word, isNamed, isAlone);
    if (pair) at++;
    // In "Prisma ORM", the second word only says what the first is.
    if (terms.length > 0 && KINDS.includes(found?.names[0] ?? "")) continue;
    // Among other words, an unknown one is a name only where a name would stand, or with a capital.
    const isPlaced = isAlone || /^[A-Z]/.test(word) || (at === 0 && !isIndefinite);
    if (found && (found.certainty !== "guess" || (isPlaced && terms.length === 0))) terms.push(found);
  }
  if (words.length <= 1) return terms;
  // "React Hook Form" is react-hook-form, and "Redis Cluster" is RedisCluster.
  const isTitled = words.length <= 3 && words.every((word) => /^[A-Z]\w*$/.test(word));
  const isOneName = isTitled || (words.length <= 3 && terms.length > 0);
  const spellings = isTitled ? [spell(words.join("")), spell(words.join("."))] : [];
  if (isOneName) terms.push(term([squash(words.join(""))], spellings, "guess"));
  return terms.map((one) => ({ ...one, form: "feature" }));
}

function termsOfAlternative(text: string): Term[] {
  const phrases = ` ${text} `.split(MEANS).map(termsOfPhrase);
  const sure = phrases.filter((terms) => terms.some(({ certainty }) => certainty !== "guess"));
  // In "JWTs in localStorage" and "sending JWTs over Kafka", the first name is only what is handled.
  const isAction = /^\s*\w+ing\b/.test(text) && !isFiller(squash(/\w+/.exec(text)?.[0] ?? ""));
  const isApi = ({ names, spellings }: Term): boolean => spellings.length > 0 && !isService(names[0] ?? "");
  const main = isAction ? sure.at(-1) : (sure.find((terms) => terms.some(isApi)) ?? sure[0]);
  if (!main) return phrases.flat();
  // "subprocess with shell=True" rejects one way to use subprocess.
  if (main.some(isApi)) return main;
  const guesses = phrases.slice(0, phrases.indexOf(main)).filter((terms) => !sure.includes(terms));
  return [...guesses.flat(), ...main];
}

/** What an option names, however it was typed: "a Kafka cluster", "moment.js", "using eval", "Redis or Memcached". */
export function optionTerms(option: string): Term[] {
  const whole = option.slice(0, OPTION_CHARS).replace(/\s+/g, " ");
  const text = whole.replace(ASIDE, "").replace(/(?<=\w)\([^()]*\)/g, "()");
  if (/^(?:no|not|without|removing|dropping|replacing)\b/i.test(text)) return [];
  // "JSON.parse(JSON.stringify(x))" rejects neither call by itself.
  const nested = /\b[\w.]+\([\w.]+\(/.exec(text)?.[0];
  if (nested) return [term([], [spell(nested)], "code")];
  const hasPurpose = ASIDE.test(whole) || MEANS.test(text);
  const terms = text
    .split(ALTERNATIVES)
    .flatMap(termsOfAlternative)
    .map((one): Term => (hasPurpose && one.form === "bare" ? { ...one, form: "purpose" } : one));
  const sql = sqlSpelling(text);
  return sql ? [...terms, term([], [sql], "known")] : terms;
}
