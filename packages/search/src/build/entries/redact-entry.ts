import { derivedId, keepRefs, type NormalEntry, splitRef } from "@whytrail/history";
import type { Redacted, Redactor } from "@whytrail/redact";

const HEX_ID = /^[0-9a-f-]+$/i;
// Fields that are not redacted, so that a project's `redact.deny` cannot break them. They are safe: the reader lets
// only known words and ids into them.
const LABELS: ReadonlySet<string> = new Set(["source", "standalone", "supersedes", "ref_key"]);
const OUR_LABELS: ReadonlySet<string> = new Set([...LABELS, "recorded_by"]);

/**
 * A key as the `mentions` table stores it. A `Context-Id` line may hold any text, even a secret, so all but hex
 * ids are hashed.
 */
export function mentionKey(key: string): string {
  return HEX_ID.test(key) ? key : derivedId(key);
}

/** Ids are left alone, unless another tool's is free text with something to redact. */
export function safeId(id: string, redactor: Redactor): string {
  return HEX_ID.test(splitRef(id).id) || redactor.text(id) === id ? id : derivedId(id);
}

export function redactForIndex({ entry, extras }: NormalEntry, redactor: Redactor): Redacted<NormalEntry> {
  const {
    schema_version,
    context_id,
    created_at,
    revised_at,
    git,
    supersedes,
    supersedes_decisions,
    reverts,
    privacy,
    ...text
  } = entry;
  const safe = (id: string): string => safeId(id, redactor);
  const id = safe(context_id);
  const refs = git.trailers["Context-Refs"]?.split(", ").map(safe).join(", ");
  const redacted: NormalEntry = {
    entry: {
      schema_version,
      context_id: id,
      created_at,
      ...(revised_at && { revised_at }),
      git: {
        ...git,
        branch: redactor.text(git.branch),
        trailers: { "Context-Id": id, ...(refs && { "Context-Refs": refs }) },
      },
      ...redactor.value(text, text.recorded_by === "whytrail" ? OUR_LABELS : LABELS),
      ...(supersedes && { supersedes: supersedes.map(safe) }),
      ...(supersedes_decisions && { supersedes_decisions: supersedes_decisions.map(safe) }),
      ...(reverts && { reverts: reverts.map(safe) }),
      privacy: { classification: redactor.text(privacy.classification), redactions_applied: true },
    },
  };
  redacted.entry = keepRefs(redacted.entry, entry);
  if (extras) redacted.extras = redactKeys(redactor.value(extras), redactor);
  return redacted as Redacted<NormalEntry>;
}

/** In `extras` the field names are another tool's text, and may hold a secret too. */
function redactKeys<T>(value: T, redactor: Redactor): T {
  if (Array.isArray(value)) return value.map((item) => redactKeys(item, redactor)) as T;
  if (typeof value !== "object" || value === null) return value;
  const pairs = Object.entries(value).map(([key, inner]) => [
    redactor.text(key),
    redactKeys(inner, redactor),
  ]);
  return Object.fromEntries(pairs);
}
