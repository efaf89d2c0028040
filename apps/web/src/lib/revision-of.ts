import { createHash } from "node:crypto";

/** Differs whenever what a page is drawn from does. */
export function revisionOf(drawn: unknown): string {
  return createHash("sha256").update(JSON.stringify(drawn)).digest("base64url");
}
