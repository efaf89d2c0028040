import { randomUUID } from "node:crypto";

/** A UUIDv7 (RFC 9562): the time in milliseconds, then random bits. The `uuid` package would slow every commit. */
export function newId(now: Date): string {
  const time = now.getTime().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}
