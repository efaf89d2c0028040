import { isAllowed } from "./project-rules.ts";
import { findKeyBlocks } from "./shapes/key-blocks.ts";
import { findKeys } from "./shapes/keys.ts";
import { findWebhooks } from "./shapes/webhooks.ts";

/** AWS's manuals use `AKIAIOSFODNN7EXAMPLE`, and so does many a test. */
const FROM_A_MANUAL = /EXAMPLE(?:KEY)?$/;

/**
 * The keys, private keys and webhooks that their own shape gives away. Unlike the redactor it passes over what is a
 * secret only by its name or place, such as a test's password, so it can be a reason to refuse something.
 */
export function findCredentials(
  text: string,
  allow: readonly string[] = [],
): { at: number; value: string }[] {
  return [findKeys, findKeyBlocks, findWebhooks]
    .flatMap((find) => find(text))
    .filter((span) => !isAllowed(text, span, allow))
    .map(({ start, end }) => ({ at: start, value: text.slice(start, end) }))
    .filter(({ value }) => !FROM_A_MANUAL.test(value));
}
