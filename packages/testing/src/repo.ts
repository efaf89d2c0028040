import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { withoutAgents, withoutCheckoutTools } from "./search-path.ts";

export const BUILT_CLI = fileURLToPath(new URL("../../../dist/cli/whytrail.cjs", import.meta.url));

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  cwd?: string;
}

/** A temporary folder with its own HOME, and an environment that carries nothing of the machine's user. */
export interface Sandbox {
  dir: string;
  env: Record<string, string>;
  remove(): void;
}

export function createSandbox(): Sandbox {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "whytrail-test-")));
  const home = join(dir, "home");
  mkdirSync(home);
  writeFileSync(
    join(home, ".gitconfig"),
    "[user]\nname = Test Author\nemail = author@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n",
  );
  const env: Record<string, string> = {
    HOME: home,
    USERPROFILE: home,
    XDG_CONFIG_HOME: join(home, ".config"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CEILING_DIRECTORIES: dir,
    GIT_EDITOR: "true",
    LC_ALL: "C.UTF-8",
  };
  for (const name of ["PATH", "TMPDIR", "TEMP", "SystemRoot", "PATHEXT", "ComSpec"]) {
    const value = process.env[name];
    if (value) env[name] = value;
  }
  if (env.PATH) env.PATH = withoutAgents(withoutCheckoutTools(env.PATH), dir);
  return { dir, env, remove: () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }) };
}

export class TestRepo {
  readonly sandbox: Sandbox;
  readonly dir: string;

  constructor(sandbox: Sandbox, dir: string) {
    this.sandbox = sandbox;
    this.dir = dir;
  }

  run(command: string, args: readonly string[], options: RunOptions = {}): Outcome {
    const { status, stdout, stderr, error } = spawnSync(command, args, {
      cwd: options.cwd ?? this.dir,
      env: { ...this.sandbox.env, ...options.env },
      input: options.input ?? "",
      encoding: "utf8",
      maxBuffer: 256 * 1024 * 1024,
    });
    if (error && status === null) throw error;
    return { status, stdout, stderr };
  }

  /** Runs git, throws if it fails, and returns its output without trailing white space. */
  git(...args: string[]): string {
    const { status, stdout, stderr } = this.run("git", args);
    if (status !== 0) throw new Error(`git ${args.join(" ")} exited ${status}\n${stdout}${stderr}`);
    return stdout.trimEnd();
  }

  /** Runs the built CLI, or the one that `WHYTRAIL_TEST_CLI` names. */
  whytrail(args: readonly string[], options?: RunOptions): Outcome {
    return this.run(process.execPath, [process.env.WHYTRAIL_TEST_CLI ?? BUILT_CLI, ...args], options);
  }

  write(files: Record<string, string | Buffer>): void {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.dir, path)), { recursive: true });
      writeFileSync(join(this.dir, path), content);
    }
  }

  read(path: string): string {
    return readFileSync(join(this.dir, path), "utf8");
  }

  has(path: string): boolean {
    return existsSync(join(this.dir, path));
  }

  /** Writes and commits `files` alone, and returns the id of the new HEAD. */
  commit(message: string, files: Record<string, string | Buffer> = {}): string {
    this.write(files);
    if (Object.keys(files).length > 0) this.git("--literal-pathspecs", "add", "--", ...Object.keys(files));
    this.git("commit", "--allow-empty", "-m", message);
    return this.git("rev-parse", "HEAD");
  }
}

/** A real repository with no commits. The caller removes it with `repo.sandbox.remove()`. */
export function createRepo(initArgs: readonly string[] = [], name = "repo"): TestRepo {
  const sandbox = createSandbox();
  const repo = new TestRepo(sandbox, join(sandbox.dir, name));
  mkdirSync(repo.dir);
  repo.git("init", "-q", ...initArgs);
  return repo;
}
