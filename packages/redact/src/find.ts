import { findInCommands } from "./places/commands.ts";
import { findInCookies } from "./places/cookies.ts";
import { findInLogins } from "./places/logins.ts";
import { findNamed } from "./places/named.ts";
import { findInStatements } from "./places/statements.ts";
import { findInUrls } from "./places/urls.ts";
import { findKeyBlocks } from "./shapes/key-blocks.ts";
import { findKeys } from "./shapes/keys.ts";
import { findWebhooks } from "./shapes/webhooks.ts";
import type { Span } from "./span.ts";

const SHORTEST = 5;

/** Every finder starts with a cheap test of its own, so that ordinary text compiles next to no patterns. */
const FINDERS: readonly ((text: string, lowerCase: string) => Span[])[] = [
  findKeys,
  findKeyBlocks,
  findWebhooks,
  findInUrls,
  findInCookies,
  findInCommands,
  findInStatements,
  findInLogins,
  findNamed,
];

/** Where the built-in rules see a secret. Spans may overlap. */
export function findSecrets(input: string): Span[] {
  if (input.length < SHORTEST) return [];
  // Text pasted from a page or a chat has no-break spaces.
  const text = input.replaceAll("\u00a0", " ").replaceAll("\u202f", " ");
  // U+0130 is the one letter that is longer in lower case, and positions must agree.
  const lowerCase = text.replaceAll("\u0130", "I").toLowerCase();
  return FINDERS.flatMap((find) => find(text, lowerCase));
}
