/** All the text that one entry may hold. */
export const MAX_ENTRY_BYTES = 256 * 1024;

/** The room that a value takes in an entry. */
export const jsonByteLength = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
