import { createHash, type Hash } from "node:crypto";

/** Give it that many bytes, and it has the id that git gives such a file in a SHA-1 repository. */
export const blobHash = (size: number): Hash => createHash("sha1").update(`blob ${size}\0`);

export const blobId = (bytes: Buffer): string => blobHash(bytes.length).update(bytes).digest("hex");
