import { createHash } from "node:crypto";

/** A hash of the data that a page shows. The browser polls it, and refreshes the page when it changes. */
export function hashPageData(drawn: unknown): string {
  return createHash("sha256").update(JSON.stringify(drawn)).digest("base64url");
}
