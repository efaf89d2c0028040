import { posix } from "node:path";
import type { ProjectConfig } from "@whytrail/history";
import * as z from "zod/mini";
import { deliverablesOf } from "../deliverables/catalog.ts";
import { WORKFLOW_PHASES, type WorkflowPhase } from "../schema.ts";

const ENGINE_FILE =
  /^(gates(\/|$)|(workflow|work|test-results|pr-evidence)\.json$|(handoff|retrospect)[^/]*$|\.git)/;
const roleSchema = z.object({ prompt: z.string() });

/** As macOS and Windows would find it. */
const folded = (path: string): string =>
  posix
    .normalize(path.replaceAll("\\", "/").replace(/\p{Cf}/gu, ""))
    .replace(/(?<![. ])[. ]+(?=\/|$)/g, "")
    .normalize()
    .toLowerCase();

/** No agent may change the gates, the settings, the roles' prompts, or what another phase has delivered. */
export function isProtected(
  path: string,
  { folder, phase, config }: { folder: string; phase: WorkflowPhase; config: ProjectConfig },
): boolean {
  const name = folded(path);
  const prompts = Object.values(config.roles ?? {}).flatMap((role) => roleSchema.safeParse(role).data ?? []);
  if (prompts.some(({ prompt }) => folded(prompt) === name)) return true;
  if (!`${name}/`.startsWith(".context/")) return false;
  if (!path.startsWith(`${folder}/`)) return true;
  const file = folded(path.slice(folder.length + 1));
  const others = WORKFLOW_PHASES.filter((other) => other !== phase).flatMap((other) => deliverablesOf(other));
  return ENGINE_FILE.test(file) || others.some((other) => other.file === file);
}
