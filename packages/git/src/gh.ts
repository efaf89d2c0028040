import { errorMessage, findProgram, UserError } from "@whytrail/system";
import spawn from "cross-spawn";

export interface GhResult {
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

interface GhOptions {
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal | undefined;
  /** Told of the process. What it returns is called when that has ended. */
  watch?(pid: number): () => void;
}

const TIMEOUT_MS = 120_000;
const NEEDS_LOGIN = 4;
// These would colour the JSON, page it, or print requests beside it.
const PLAIN_OUTPUT_ENV = {
  NO_COLOR: "1",
  CLICOLOR_FORCE: "0",
  GH_FORCE_TTY: "",
  GH_DEBUG: "",
  GH_PAGER: "",
  GH_PROMPT_DISABLED: "1",
};

function findGh(env: NodeJS.ProcessEnv): string {
  const found = findProgram("gh", env);
  if (found) return found;
  throw new UserError(
    "gh was not found. Install the GitHub CLI (https://cli.github.com), then run `gh auth login`.",
  );
}

export function runGh(
  cwd: string,
  args: readonly string[],
  input = "",
  { env = process.env, signal, watch }: GhOptions = {},
): Promise<GhResult> {
  const child = spawn(findGh(env), args, {
    cwd,
    env: { ...env, ...PLAIN_OUTPUT_ENV },
    signal,
    timeout: TIMEOUT_MS,
    windowsHide: true,
  });
  if (child.pid && watch) child.on("exit", watch(child.pid));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (text: string) => {
      output[name] += text;
    });
  }
  // gh may exit before it has read its input; the exit code tells what happened.
  child.stdin?.on("error", () => {}).end(input);
  return new Promise((resolve, reject) => {
    child.on("error", (error) =>
      reject(
        signal?.aborted ? signal.reason : new UserError(`gh could not be started: ${errorMessage(error)}`),
      ),
    );
    child.on("close", (exitCode) => {
      if (exitCode === NEEDS_LOGIN) reject(new UserError("gh is not logged in. Run `gh auth login`."));
      else resolve({ exitCode, ...output });
    });
  });
}

export const ghErrorText = ({ stderr, exitCode }: GhResult): string =>
  stderr.trim().split("\n", 1)[0]?.slice(0, 300) ||
  (exitCode === null ? "no answer in time" : `exit status ${exitCode}`);
