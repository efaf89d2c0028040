import type { RunKind } from "@whytrail/engine";
import { UserError } from "@whytrail/system";

/** Every kind of run by its name. A run's process loads only its own. */
const KINDS: Record<string, () => Promise<RunKind>> = {
  debate: async () => (await import("@whytrail/debate")).debate,
  debug: async () => (await import("@whytrail/debug")).debug,
  review: async () => (await import("@whytrail/review")).reviewKind,
  workflow: async () => (await import("@whytrail/workflow")).workflowKind,
};

export async function loadKind(name: string): Promise<RunKind> {
  const load = Object.hasOwn(KINDS, name) ? KINDS[name] : undefined;
  if (!load) throw new UserError(`This whytrail knows no run of the kind "${name}". Upgrade it.`);
  return load();
}
