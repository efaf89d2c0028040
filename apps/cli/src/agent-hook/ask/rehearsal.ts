import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { GitError, type GitOptions, git, gitRecords, type Repo } from "@whytrail/git";
import { pathWithin, replaceFile } from "@whytrail/system";
import { withRealFolders } from "../../entries/repo-path.ts";
import { type CommitStep, isGiven, type StageStep } from "../shell/git-steps.ts";
import { withVariables } from "../with-variables.ts";

/**
 * Runs `work` with a copy of the index and a temporary object folder, so that nothing that it stages reaches the
 * repository. The user has not yet approved the command, so git may start no hook, filter or monitor.
 */
export async function withRehearsal<T>(
  repo: Repo,
  signal: AbortSignal,
  work: (rehearsal: Rehearsal) => Promise<T>,
): Promise<T> {
  const filters = await gitRecords(
    repo.root,
    ["config", "-z", "--name-only", "--get-regexp", "^filter\\..*\\.(clean|process|required)$"],
    { okCodes: [1] },
  );
  const settings = [
    ["core.hooksPath", "/dev/null"],
    ["core.fsmonitor", "false"],
    ["core.splitIndex", "false"],
    ["core.safecrlf", "false"],
    ["core.looseCompression", "0"],
    ...filters.map((key) => [key, ""]),
  ];
  const folder = mkdtempSync(join(tmpdir(), "whytrail-ask-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", remove);
  try {
    const [index, objects] = [join(folder, "index"), join(folder, "objects")];
    mkdirSync(objects);
    replaceFile(join(objects, "info", "alternates"), `${join(repo.commonDir, "objects")}\n`);
    // Git tells by the index's own time which files it must read again.
    if (existsSync(join(repo.gitDir, "index")))
      cpSync(join(repo.gitDir, "index"), index, { preserveTimestamps: true });
    const given = Number(process.env.GIT_CONFIG_COUNT ?? 0);
    const variables = {
      GIT_INDEX_FILE: index,
      GIT_OBJECT_DIRECTORY: objects,
      GIT_NO_LAZY_FETCH: "1",
      GIT_CONFIG_COUNT: String(given + settings.length),
      ...Object.fromEntries(
        settings.flatMap(([key, value], at) => [
          [`GIT_CONFIG_KEY_${given + at}`, key],
          [`GIT_CONFIG_VALUE_${given + at}`, value],
        ]),
      ),
    };
    return await withVariables(variables, () => work(new Rehearsal(repo, folder, signal)));
  } finally {
    process.off("exit", remove);
    remove();
  }
}

export class Rehearsal {
  readonly #repo: Repo;
  readonly #folder: string;
  readonly #signal: AbortSignal;

  constructor(repo: Repo, folder: string, signal: AbortSignal) {
    this.#repo = repo;
    this.#folder = folder;
    this.#signal = signal;
  }

  /** `base` is the tree or commit that HEAD would have by then. */
  async stage(step: StageStep, base: string | undefined): Promise<void> {
    if (step.kind === "add") return this.#add(step);
    const unstages = step.kind === "unstage" && base;
    const args = unstages
      ? ["restore", "--staged", `--source=${base}`]
      : ["rm", "--cached", "-rfq", "--ignore-unmatch"];
    await this.#git(step.cwd, [...args, "--", ...step.paths]);
  }

  /** The tree that the commit would have. */
  async treeOf(step: CommitStep, base: string | undefined): Promise<string> {
    const { cwd, paths, options } = step;
    if (paths.length > 0 || isGiven(options, "all"))
      await this.#add({ ...step, kind: "add", paths: paths.length > 0 ? paths : [":/"], trackedOnly: true });
    const staged = await this.#git(cwd, ["write-tree"]);
    if (isGiven(options, "include") || (paths.length === 0 && !isGiven(options, "only"))) return staged;
    // With paths, a commit leaves out whatever else is staged.
    const env = { GIT_INDEX_FILE: join(this.#folder, "only") };
    await this.#git(cwd, ["read-tree", base ?? "--empty"], { env });
    if (paths.length > 0)
      await this.#git(cwd, ["restore", "--staged", `--source=${staged}`, "--", ...paths], { env });
    return this.#git(cwd, ["write-tree"], { env });
  }

  async #add(step: StageStep): Promise<void> {
    const { cwd, paths, trackedOnly, force } = step;
    const add = (some: string[]): Promise<boolean> =>
      this.#git(cwd, ["add", trackedOnly ? "-u" : "-A", ...(force ? ["-f"] : []), "--", ...some]).then(
        () => true,
        (error: unknown) => (error instanceof GitError ? false : Promise.reject(error)),
      );
    // A path that the line has yet to create makes git refuse them all.
    if (!(await add(paths)) && paths.length > 1) for (const path of paths) await add([path]);
    await this.#addWritten(step);
  }

  /** Stages the files that the line writes itself, as with `cat > file <<EOF`. */
  async #addWritten({ cwd, paths, written, trackedOnly, force }: StageStep): Promise<void> {
    const { root } = this.#repo;
    const entries = new Map<string, string>();
    for (const [file, input] of written) {
      const path = pathWithin(root, join(withRealFolders(dirname(file)), basename(file)));
      if (!path || input === undefined || path.startsWith(".git/")) continue;
      const isTracked = await this.#git(root, ["ls-files", "--", `:(literal)${path}`]);
      const isIgnored = (): Promise<string> =>
        this.#git(root, ["check-ignore", "--", path], { okCodes: [1] });
      if (!isTracked && (trackedOnly || (!force && (await isIgnored())))) continue;
      const oid = await this.#git(root, ["hash-object", "-w", "--stdin"], { input });
      entries.set(path, `100644 ${oid}\t${path}\0`);
    }
    if (entries.size === 0) return;
    // An index of these files alone lets git say which of them the pathspecs match.
    const env = { GIT_INDEX_FILE: join(this.#folder, "written") };
    const update = ["update-index", "-z", "--index-info"];
    await this.#git(root, update, { env, input: [...entries.values()].join("") });
    const matched = await this.#git(cwd, ["ls-files", "-z", "--full-name", "--", ...paths], { env });
    const input = matched.split("\0").map((path) => entries.get(path) ?? "");
    await this.#git(root, update, { input: input.join("") });
  }

  #git(cwd: string, args: string[], options: GitOptions = {}): Promise<string> {
    return git(cwd, args, { ...options, signal: this.#signal });
  }
}
