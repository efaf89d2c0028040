// What git does to a message between its file and the commit. Text is latin1, as in `Commit`.

/** How git will clean a message. */
export interface Cleanup {
  /** What starts a comment line. */
  comment: string;
  stripsComments: boolean;
  /** Whether git may have put a line of scissors in the file, below which nothing counts. */
  mayCut: boolean;
}

const SCISSORS = " ------------------------ >8 ------------------------";

/** `mode` is `--cleanup` or `commit.cleanup`, and `comment` is `core.commentChar`. */
export function cleanupRulesFor(file: string, isEdited: boolean, mode = "default", comment = "#"): Cleanup {
  // With "auto", git takes a character that starts no line of the message, and ends the file with its own comments.
  const own =
    comment === "auto" &&
    isEdited &&
    new RegExp(`^(.)${SCISSORS}$|^([#;@!$%^&|:]).*\\s*$(?!\\n)`, "m").exec(file);
  return {
    comment: comment === "auto" ? (own && (own[1] ?? own[2])) || "\0" : comment,
    stripsComments: mode === "strip" || (mode === "default" && isEdited),
    mayCut: isEdited,
  };
}

/** Splits a message's file into what the author wrote, and the comments and blank lines that follow it. */
export function splitMessageFile(
  file: string,
  { comment, stripsComments, mayCut }: Cleanup,
): [string, string] {
  const lines = file.split(/(?<=\n)/);
  const cut = mayCut ? lines.findIndex((line) => line.trimEnd() === comment + SCISSORS) : -1;
  const isWritten = (line: string): boolean =>
    /[^ \t\r\n]/.test(line) && !(stripsComments && line.startsWith(comment));
  const end = lines.slice(0, cut < 0 ? undefined : cut).findLastIndex(isWritten) + 1;
  return [lines.slice(0, end).join(""), lines.slice(end).join("")];
}

/** The message that git will commit. */
export function cleanMessage(file: string, cleanup: Cleanup): string {
  const lines = splitMessageFile(file, cleanup)[0].split("\n");
  const text = lines
    .filter((line) => !(cleanup.stripsComments && line.startsWith(cleanup.comment)))
    .map(withoutEndingSpace)
    .filter((line, at, all) => line || all[at - 1])
    .join("\n");
  return !text || text.endsWith("\n") ? text : `${text}\n`;
}

// Not `trimEnd`: in latin1, a byte of a UTF-8 character can look like white space.
function withoutEndingSpace(line: string): string {
  let end = line.length;
  while (end > 0 && " \t\r".includes(line.charAt(end - 1))) end--;
  return line.slice(0, end);
}

/** What git looks at when it asks whether a cleaned message is empty, or is still the template. */
export function withoutSignOffs(message: string): string {
  return message
    .split("\n")
    .filter((line) => line && !line.startsWith("Signed-off-by: "))
    .join("\n");
}
