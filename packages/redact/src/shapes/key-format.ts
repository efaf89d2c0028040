/** A kind of key that its own characters give away. Its row ends in a comment with its vendor and a link. */
export interface KeyFormat {
  /** Fixed text in the key, with spaces between alternatives. It starts the key unless there is a `head`. */
  marks: string;
  /** The source of a pattern for what follows the mark. Only its last part may repeat without bound. */
  body: string;
  /** The source of a pattern for what goes before the mark, of at most 100 characters. */
  head?: string;
}

export const alnum = (least: number): string => `[A-Za-z\\d]{${least}}[A-Za-z\\d]*`;
export const hex = (least: number): string => `[a-fA-F\\d]{${least}}[A-Za-z\\d]*`;
export const urlSafe = (least: number): string => `[\\w-]{${least}}[\\w-]*={0,2}`;
export const base64 = (least: number): string => `[\\w+/-]{${least}}[\\w+/-]*={0,2}`;
/** Parts joined by dots. A full stop after the key is not part of it. */
export const dotted = (least: number): string => `${urlSafe(least)}(?:\\.[\\w-]+={0,2}){0,8}`;
export const UUID = "[a-fA-F\\d]{8}(?:-[a-fA-F\\d]{4}){3}-[a-fA-F\\d]{12}";
