/** What a tool call does to one file. */
export interface FileEdit {
  /** Absolute. */
  path: string;
  /**
   * The file's text after the edit, given its text before, with line feeds alone. Null stands for no file. Undefined
   * when the edit does not fit that text, so that the tool will refuse it.
   */
  apply(before: string | null): string | null | undefined;
  /** The text before the edit, where a hook that runs afterwards is told it. */
  original?: string | null | undefined;
}
