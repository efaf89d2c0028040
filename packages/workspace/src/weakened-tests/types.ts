/** A file on both sides of a change. A side is missing where the file does not exist. */
export interface FileBeforeAndAfter {
  path: string;
  before?: string | undefined;
  after?: string | undefined;
}

export type WeakeningKind =
  | "deleted-test"
  | "changed-test"
  | "changed-expectation"
  | "skipped-test"
  | "bypassed-assertion"
  | "stubbed-assertion"
  | "duplicate-test"
  | "changed-command";

export interface WeakeningFinding {
  kind: WeakeningKind;
  /** Quotes the file, and is not redacted. */
  detail: string;
}

export interface Weakening extends WeakeningFinding {
  path: string;
}

export interface WeakeningOptions {
  /** The commands that judge the change. The scripts that they name must not change either. */
  commands?: (string | undefined)[];
  /** A file as it was before, to follow a command through a package.json that did not change. */
  read?: (path: string) => string | undefined;
}
