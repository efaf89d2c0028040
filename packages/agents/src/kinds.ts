import type * as z from "zod/mini";
import { commandKind } from "./command.ts";
import { httpKind } from "./http/kind.ts";
import { installedKind } from "./installed.ts";
import type { Kind } from "./kind.ts";

const KINDS = [installedKind, httpKind, commandKind];

export type AgentDefinition = z.infer<(typeof KINDS)[number]["schema"]>;

export const KIND_NAMES = KINDS.flatMap((kind): readonly string[] => kind.names);

export function kindNamed(name: string): Kind<AgentDefinition> {
  const kinds: Kind<AgentDefinition>[] = KINDS;
  const kind = kinds.find(({ names }) => names.some((own) => own === name));
  if (!kind) throw new Error(`No kind of agent is called ${name}.`);
  return kind;
}
