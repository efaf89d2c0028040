import { parseAs, runRedactor } from "@whytrail/engine";
import { type GhResult, ghErrorText, runGh } from "@whytrail/git";
import type { Redactor } from "@whytrail/redact";
import { type ProcessWatcher, printable, processHandleFor, UserError } from "@whytrail/system";
import type * as z from "zod/mini";
import type { SecretRules } from "../checkout/apply/secrets.ts";

/** What a call to GitHub needs of a run, which can be passed as it is. */
export interface HostAccess extends Partial<SecretRules> {
  redactor?: Redactor;
  signal?: AbortSignal;
  watcher?: ProcessWatcher;
}

export const hostEnv = ({ home }: HostAccess): NodeJS.ProcessEnv => home?.env ?? process.env;

export const redactText = (text: string, access: HostAccess): string =>
  (access.redactor ?? runRedactor({}, hostEnv(access))).text(printable(text));

/** Throws a `UserError` when gh is missing or logged out. */
export function tryGh(cwd: string, args: string[], access: HostAccess, input = ""): Promise<GhResult> {
  const watch = (pid: number) => {
    const handle = processHandleFor(pid);
    access.watcher?.started(handle);
    return () => access.watcher?.ended(handle);
  };
  return runGh(cwd, args, input, { env: hostEnv(access), signal: access.signal, watch });
}

export function ghError(args: string[], result: GhResult, access: HostAccess): UserError {
  // `pr create` warns of uncommitted changes before it says what went wrong.
  const stderr = redactText(result.stderr, access).replace(/^Warning: .*\n/gm, "");
  return new UserError(`gh ${args.slice(0, 2).join(" ")} failed: ${ghErrorText({ ...result, stderr })}`);
}

/** What gh printed. Throws a `UserError` when it fails. */
export async function gh(cwd: string, args: string[], access: HostAccess, input = ""): Promise<string> {
  const result = await tryGh(cwd, args, access, input);
  if (result.exitCode === 0) return result.stdout;
  throw ghError(args, result, access);
}

export const jsonFields = ({ shape }: { shape: object }): string[] => ["--json", Object.keys(shape).join()];

export function parseGhOutput<T>(args: string[], schema: z.ZodMiniType<T>, printed: string): T {
  const value = parseAs(schema, printed);
  if (value !== undefined) return value;
  throw new UserError(`The answer of gh ${args.slice(0, 2).join(" ")} could not be read. Update gh.`);
}

export async function ghJson<T>(
  cwd: string,
  args: string[],
  schema: z.ZodMiniType<T>,
  access: HostAccess,
): Promise<T> {
  return parseGhOutput(args, schema, await gh(cwd, args, access));
}
