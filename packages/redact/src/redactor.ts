import { findSecrets } from "./find.ts";
import { findDespiteInvisible } from "./invisible.ts";
import { isSecretValue } from "./judge/secret-value.ts";
import { findDespiteEscapes } from "./markup.ts";
import { kindOfField } from "./places/cues.ts";
import { allSpellings, findDenied, isAllowed } from "./project-rules.ts";
import { remembering } from "./scan.ts";
import { maskSpans, REDACTED_MARK, type Span } from "./span.ts";
import type { Redacted, RedactOptions, Redactor } from "./types.ts";

// Redacting one secret can expose another beside it, so changed text is scanned again. The bound keeps time linear.
const MAX_PASSES = 6;

/**
 * Known false alarms, which `redact.allow` exempts: a random id that nothing calls an id, a name with digits near a
 * word for a secret ("the password of ops2024"), and an unusual word after "the password is". A short random password
 * that reads like words is sometimes missed.
 */
export function createRedactor(options: RedactOptions = {}): Redactor {
  const deny = allSpellings(options.deny?.filter((pattern) => pattern.trim() !== "") ?? []);
  const allow = options.allow ?? [];

  function find(input: string, name: string): Span[] {
    const spans = findDespiteEscapes(input, (seen) => {
      const found = findSecrets(seen, name);
      return allow.length > 0 ? found.filter((span) => !isAllowed(seen, span, allow)) : found;
    });
    return deny.length > 0 ? spans.concat(findDenied(input, deny)) : spans;
  }

  function redact(input: string, name: string): Redacted<string> {
    let current = input;
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const spans = findDespiteInvisible(current, (seen) => find(seen, name));
      if (spans.length === 0) break;
      current = maskSpans(current, spans);
    }
    return current as Redacted<string>;
  }

  const text = (input: string): Redacted<string> => redact(input, "");

  const fieldKind = remembering(kindOfField);

  function field(name: string, input: string): string {
    const kind = fieldKind(name);
    const named = kind && isSecretValue(input, { name, kind, form: "quoted" });
    return named && !isAllowed(input, { start: 0, end: input.length }, allow)
      ? REDACTED_MARK
      : redact(input, name);
  }

  // A deny pattern must not rename the fields of a stored format, which are plain words.
  const fieldName = remembering((name): string =>
    deny.length > 0 && name.length < 32 && /^[A-Za-z_-]*$/.test(name) ? name : text(name),
  );

  function copy(input: unknown, name: string, keep: ReadonlySet<string> | undefined): unknown {
    if (typeof input === "string") return keep?.has(name) ? input : field(name, input);
    if (input === null || typeof input !== "object") return input;
    if (Array.isArray(input)) return input.map((item) => copy(item, name, keep));
    if (input instanceof Date) return new Date(input);
    return Object.fromEntries(
      Object.entries(input).map(([key, item]) => [fieldName(key), copy(item, key, keep)]),
    );
  }

  return { text, value: <T>(input: T, keep?: ReadonlySet<string>) => copy(input, "", keep) as Redacted<T> };
}
