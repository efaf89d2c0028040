import { handleOf, type ProcessWatcher } from "@whytrail/agents/process";
import { UserError } from "@whytrail/git";
import { complaintOf, runGh } from "@whytrail/history/gh";
import type { Redactor } from "@whytrail/redact";
import { printable } from "@whytrail/redact/printable";
import type * as z from "zod/mini";
import type { SecretRules } from "../checkout/secrets.ts";
import { parseAs } from "../engine/json-file.ts";
import { runRedactor } from "../engine/redactor.ts";

/** Each call to the host takes this last. Pass the run. */
export interface HostAccess extends Partial<SecretRules> {
  redactor?: Redactor;
  signal?: AbortSignal;
  watcher?: ProcessWatcher;
}

export const envOf = ({ home }: HostAccess): NodeJS.ProcessEnv => home?.env ?? process.env;

export const cleaned = (text: string, access: HostAccess): string =>
  (access.redactor ?? runRedactor({}, envOf(access))).text(printable(text));

/** What gh printed. Throws a `UserError` when it is missing, logged out or fails. */
export async function gh(cwd: string, args: string[], access: HostAccess, input = ""): Promise<string> {
  const watch = (pid: number) => {
    const handle = handleOf(pid);
    access.watcher?.started(handle);
    return () => access.watcher?.ended(handle);
  };
  const result = await runGh(cwd, args, input, { env: envOf(access), signal: access.signal, watch });
  if (result.exitCode === 0) return result.stdout;
  const complaint = complaintOf({ ...result, stderr: cleaned(result.stderr, access) });
  throw new UserError(`gh ${args.slice(0, 2).join(" ")} failed: ${complaint}`);
}

export async function ghJson<T>(
  cwd: string,
  args: string[],
  schema: z.ZodMiniType<T>,
  access: HostAccess,
): Promise<T> {
  const value = parseAs(schema, await gh(cwd, args, access));
  if (value !== undefined) return value;
  throw new UserError(`The answer of gh ${args.slice(0, 2).join(" ")} could not be read. Update gh.`);
}
