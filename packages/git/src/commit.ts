/** A commit object. Headers and message are bytes held as latin1, so any encoding survives a rebuild. */
export interface Commit {
  oid: string;
  tree: string;
  parents: string[];
  /** Every other header, each with its continuation lines, but no signature. */
  headers: string[];
  signature: string | undefined;
  rawMessage: string;
}

const SIGNATURE_HEADER = /^gpgsig(-sha256)? /;

export function parseCommit(oid: string, content: Buffer): Commit {
  const text = content.toString("latin1");
  const gap = text.indexOf("\n\n");
  const all = (gap < 0 ? text.trimEnd() : text.slice(0, gap)).split(/\n(?! )/);
  const values = (name: string): string[] =>
    all.filter((header) => header.startsWith(`${name} `)).map((header) => header.slice(name.length + 1));
  return {
    oid,
    tree: values("tree")[0] ?? "",
    parents: values("parent"),
    headers: all.filter((header) => !/^(tree|parent) /.test(header) && !SIGNATURE_HEADER.test(header)),
    signature: all
      .find((header) => SIGNATURE_HEADER.test(header))
      ?.replace(SIGNATURE_HEADER, "")
      .replaceAll("\n ", "\n"),
    rawMessage: gap < 0 ? "" : text.slice(gap + 2),
  };
}

/** The commit's bytes without a signature, which is what a signature covers. */
export function unsignedCommit({ tree, parents, headers, rawMessage }: Commit): Buffer {
  const lines = [`tree ${tree}`, ...parents.map((parent) => `parent ${parent}`), ...headers];
  return Buffer.from(`${lines.join("\n")}\n\n${rawMessage}`, "latin1");
}

export function commitHeader(commit: Commit, name: string): string | undefined {
  return commit.headers.find((header) => header.startsWith(`${name} `))?.slice(name.length + 1);
}

/** The message as text, in the encoding that the commit declares. */
export function commitMessage(commit: Commit): string {
  const bytes = Buffer.from(commit.rawMessage, "latin1");
  const encoding = commitHeader(commit, "encoding");
  try {
    return encoding ? new TextDecoder(encoding).decode(bytes) : bytes.toString();
  } catch {
    return bytes.toString();
  }
}

export function commitTime(commit: Commit): Date {
  return new Date(Number(/ (\d+) \S+$/.exec(commitHeader(commit, "committer") ?? "")?.[1] ?? 0) * 1000);
}
