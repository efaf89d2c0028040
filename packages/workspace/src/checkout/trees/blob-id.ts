import { createHash, type Hash } from "node:crypto";

/** A hash that, once fed a file's `size` bytes, gives the file's id in a SHA-1 git repository. */
export const blobHash = (size: number): Hash => createHash("sha1").update(`blob ${size}\0`);

export const blobId = (bytes: Buffer): string => blobHash(bytes.length).update(bytes).digest("hex");
