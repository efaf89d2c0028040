import { createHash } from "node:crypto";
import type { Redactor } from "@whytrail/redact";
import { parseObject } from "../read/json.ts";

const KINDS = ["confirmed", "retired", "dismissed", "undone"] as const;

/** What a person ruled about a decision. Its file is never edited, so that verdicts merge without conflict. */
export interface Verdict {
  /** A UUIDv7, which names the file. */
  id: string;
  verdict: (typeof KINDS)[number];
  /** As `decisionRef` makes it. */
  decision: string;
  at: string;
  /** The fingerprints of the conflicts that were seen. For `undone`, the ids of the verdicts that it takes back. */
  covers: string[];
  /** The file of a dismissed conflict, for people to read. */
  path?: string | undefined;
  reason?: string | undefined;
}

export const MAX_VERDICT_BYTES = 1024 * 1024;

export function formatVerdict({ verdict, decision, at, covers, path, reason }: Verdict): string {
  // One string, since formatters such as Prettier disagree with `JSON.stringify` on how to lay out a short list.
  const fields = { version: 1, verdict, decision, at, covers: covers.join(" ") || undefined, path, reason };
  return `${JSON.stringify(fields, null, 2)}\n`;
}

export function redactVerdict(verdict: Verdict, redactor: Redactor): Verdict {
  const [path, reason] = [verdict.path, verdict.reason].map((text) =>
    text ? redactor.text(text) : undefined,
  );
  return { ...verdict, path, reason };
}

/** Undefined for a file that is damaged, or of another version. */
export function parseVerdict(id: string, text: string): Verdict | undefined {
  const { version, verdict, decision, at, covers = "", path, reason } = parseObject(text) ?? {};
  const kind = KINDS.find((known) => known === verdict);
  if (version !== 1 || !kind || !/^[\w-]{1,100}$/.test(id)) return undefined;
  if (typeof decision !== "string" || typeof at !== "string" || typeof covers !== "string") return undefined;
  return {
    id,
    verdict: kind,
    decision: decision.toLowerCase(),
    at,
    covers: covers.match(/\S+/g) ?? [],
    ...(typeof path === "string" && { path }),
    ...(typeof reason === "string" && { reason }),
  };
}

/** The fields of a conflict that tell it from others. */
export interface ConflictIdentity {
  /** The decision's title, which outlives the entry's id in a squash. */
  decision: string;
  kind: string;
  option: string | null;
  path: string;
  /** Redacted, so that the fingerprint cannot be used to guess a secret. */
  text: string;
}

/** Stays the same when the line moves, is reformatted, or names another version of a dependency. */
export function conflictFingerprint({ decision, kind, option, path, text }: ConflictIdentity): string {
  const words = text.replace(kind === "rejected" ? /[^\p{L}]+/gu : /[\s"'`,;]+/g, "");
  return createHash("sha256")
    .update(JSON.stringify([decision.trim().toLowerCase(), kind, option, path, words]))
    .digest("hex")
    .slice(0, 12);
}

/** Stands for all of a decision's lines in one file. Once their removal is dismissed, they are not missed either. */
export const linesFingerprint = ({ decision, path }: Pick<ConflictIdentity, "decision" | "path">): string =>
  conflictFingerprint({ decision, kind: "lines", option: null, path, text: "" });
