import { UserError } from "@whytrail/system";

/** Files cannot be written, or taken out again, without harming something that is not the run's. */
export class FilesInTheWay extends UserError {
  readonly paths: readonly string[];

  constructor(paths: readonly string[], problem: string) {
    const more = paths.length > 10 ? ` and ${paths.length - 10} more` : "";
    const names = paths.slice(0, 10).map((path) => JSON.stringify(path));
    super(`${names.join(", ")}${more}: ${problem}`);
    this.paths = paths;
  }
}

/** `git commit` made no commit. The files stay applied. */
export class CommitRefused extends UserError {}
