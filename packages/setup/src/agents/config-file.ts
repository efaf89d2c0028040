/** One of an agent's settings files. Its text is handled as latin1, so that every other byte stays as it was. */
export interface ConfigFile {
  /** From the repository's root. */
  path: string;
  /** `theirs`: the user has made a server of our name, which is left to them. */
  state(text: string): "absent" | "ours" | "theirs";
  /** Adds what is absent. A missing file is the empty text, and gets `indent`. */
  add(text: string, indent?: string): string;
  /** Takes ours away. The empty text when nothing else is left. */
  remove(text: string): string;
}

/** Says what is wrong with a file, after its name. It never quotes the file, which may hold a key. */
export class BrokenConfig extends Error {}

export const lineEnd = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

export const BOM = "\xef\xbb\xbf";
