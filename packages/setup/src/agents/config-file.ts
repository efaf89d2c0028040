/** `theirs`: the user has made something of our name, which is left to them. `outdated`: ours, but not as `add` writes it. */
export type ConfigState = "absent" | "outdated" | "ours" | "theirs";

/** Edits one setting in an agent's file. The text is handled as latin1, so that every other byte stays as it was. */
export interface ConfigFile {
  /** From the repository's root. */
  path: string;
  state(text: string): ConfigState;
  /** Adds what is absent. A missing file is the empty text, and gets `indent`. */
  add(text: string, indent?: string): string;
  /** Takes ours away. The empty text when nothing else is left. */
  remove(text: string): string;
}

/** Says what is wrong with a file, after its name. It never quotes the file, which may hold a key. */
export class BrokenConfig extends Error {}

export const lineEnd = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

export const BOM = "\xef\xbb\xbf";
