import { isJumbled } from "./judge/randomness.ts";
import { findNearby } from "./nearby/find.ts";
import { findInCommands } from "./places/commands.ts";
import { findInCookies } from "./places/cookies.ts";
import { findCues } from "./places/cues.ts";
import { findAfterAddress, findInLogins } from "./places/logins.ts";
import { findNamed } from "./places/named.ts";
import { findInStatements } from "./places/statements.ts";
import { findInUrls } from "./places/urls.ts";
import { findKeyBlocks } from "./shapes/key-blocks.ts";
import { findKeys } from "./shapes/keys.ts";
import { findWebhooks } from "./shapes/webhooks.ts";
import { mergeSpans, type Span } from "./span.ts";

const SHORTEST = 5;
/** Anything more than words, short numbers and the punctuation of a sentence. */
const NOT_JUST_WORDS = /[^a-z\d ,.;()#]|[a-z][.,;#(]?\d|\d\d\d\d|\.[a-z]| {2}/;
const NOT_ONE_WORD = /[^\w./@-]|@\d/;

/** Every finder starts with a cheap test of its own, so that ordinary text compiles next to no patterns. */
const FINDERS: readonly ((text: string, lowerCase: string) => Span[])[] = [
  findKeyBlocks,
  findInUrls,
  findInCookies,
  findInCommands,
  findInStatements,
  findAfterAddress,
];

/**
 * Where the built-in rules see a secret. Spans may overlap. `field` is the key that the text is stored under.
 *
 * There are three kinds of rule. Those in shapes/ know a key by its own characters. Those in places/ know a value by
 * the syntax around it, as in `password=…`. Those in nearby/ take a value that could be a secret, and look around it
 * for a cue, such as the word "token". judge/ holds the tests of a name or a value that they share.
 */
export function findSecrets(input: string, field = ""): Span[] {
  if (input.length < SHORTEST) return [];
  const jumbled = isJumbled(input);
  // Most strings of an entry are one word: a path, a name or an address.
  if (!jumbled && !NOT_ONE_WORD.test(input)) return [];
  // Text pasted from a page or a chat has no-break spaces.
  const text = input.replaceAll("\u00a0", " ").replaceAll("\u202f", " ");
  // U+0130 is the one letter that is longer in lower case, and positions must agree.
  const lowerCase = text.replaceAll("\u0130", "I").toLowerCase();
  const cues = findCues(text, lowerCase, !jumbled && !NOT_JUST_WORDS.test(lowerCase));
  const keys = jumbled ? [...findKeys(text), ...findWebhooks(text)] : [];
  const placed = keys.concat(FINDERS.flatMap((find) => find(text, lowerCase)));
  const known = mergeSpans(
    cues.length > 0 ? [...placed, ...findNamed(text, cues), ...findInLogins(text, cues)] : placed,
  );
  return [...known, ...findNearby(text, cues, known, field)];
}
