import { parseAs, runRedactor } from "@whytrail/engine";
import { complaintOf, type GhResult, runGh } from "@whytrail/git";
import type { Redactor } from "@whytrail/redact";
import { handleOf, type ProcessWatcher, printable, UserError } from "@whytrail/system";
import type * as z from "zod/mini";
import type { SecretRules } from "../checkout/secrets.ts";

/** Each call to the host takes this last. Pass the run. */
export interface HostAccess extends Partial<SecretRules> {
  redactor?: Redactor;
  signal?: AbortSignal;
  watcher?: ProcessWatcher;
}

export const envOf = ({ home }: HostAccess): NodeJS.ProcessEnv => home?.env ?? process.env;

export const cleaned = (text: string, access: HostAccess): string =>
  (access.redactor ?? runRedactor({}, envOf(access))).text(printable(text));

/** Throws a `UserError` when gh is missing or logged out. */
export function tryGh(cwd: string, args: string[], access: HostAccess, input = ""): Promise<GhResult> {
  const watch = (pid: number) => {
    const handle = handleOf(pid);
    access.watcher?.started(handle);
    return () => access.watcher?.ended(handle);
  };
  return runGh(cwd, args, input, { env: envOf(access), signal: access.signal, watch });
}

export function failureOf(args: string[], result: GhResult, access: HostAccess): UserError {
  // `pr create` warns of uncommitted changes before it says what went wrong.
  const stderr = cleaned(result.stderr, access).replace(/^Warning: .*\n/gm, "");
  return new UserError(`gh ${args.slice(0, 2).join(" ")} failed: ${complaintOf({ ...result, stderr })}`);
}

/** What gh printed. Throws a `UserError` when it fails. */
export async function gh(cwd: string, args: string[], access: HostAccess, input = ""): Promise<string> {
  const result = await tryGh(cwd, args, access, input);
  if (result.exitCode === 0) return result.stdout;
  throw failureOf(args, result, access);
}

export const jsonFields = ({ shape }: { shape: object }): string[] => ["--json", Object.keys(shape).join()];

export function readAnswer<T>(args: string[], schema: z.ZodMiniType<T>, printed: string): T {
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
  return readAnswer(args, schema, await gh(cwd, args, access));
}
