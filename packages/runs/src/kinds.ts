import { UserError } from "@whytrail/git";
import type { RunKind } from "./engine/types.ts";

/** Every kind of run by its name. A run's process loads only its own. */
const KINDS: Record<string, () => Promise<RunKind>> = {
  debate: async () => (await import("./debate/kind.ts")).debate,
  debug: async () => (await import("./debug/kind.ts")).debug,
  review: async () => (await import("./review/kind.ts")).reviewKind,
  workflow: async () => (await import("./workflow/kind.ts")).workflowKind,
};

export async function loadKind(name: string): Promise<RunKind> {
  const load = Object.hasOwn(KINDS, name) ? KINDS[name] : undefined;
  if (!load) throw new UserError(`This whytrail knows no run of the kind "${name}". Upgrade it.`);
  return load();
}
