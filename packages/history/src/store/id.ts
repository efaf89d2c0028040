import { randomUUID } from "node:crypto";

/** A UUIDv7 (RFC 9562): the time in milliseconds, then random bits. The `uuid` package would slow every commit. */
export function newId(now: Date): string {
  const time = now.getTime().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

/** A UUIDv7 of a date and a hash, such as a commit's SHA, so that it is the same in every clone. It ends in the hash's start. */
export function stableId(hash: string, date: string): string {
  const time = Math.max(Date.parse(date) || 0, 0)
    .toString(16)
    .padStart(12, "0");
  const end = hash.slice(14, 18) + hash.slice(0, 8);
  return `${time.slice(0, 8)}-${time.slice(8)}-7${hash.slice(8, 11)}-8${hash.slice(11, 14)}-${end}`;
}

export function isUuidV7(id: string): boolean {
  return /^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/.test(id);
}

/** The start of a UUIDv7, which holds its time. */
export const idTime = (id: string): string => id.slice(0, 13);
