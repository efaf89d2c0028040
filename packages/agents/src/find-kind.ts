import type * as z from "zod/mini";
import type { AgentKind } from "./kind.ts";
import * as listed from "./kinds.ts";

export type AgentDefinition = z.infer<(typeof listed)[keyof typeof listed]["schema"]>;

const KINDS: AgentKind<AgentDefinition>[] = Object.values(listed);

export const KIND_NAMES = KINDS.flatMap((kind): readonly string[] => kind.names).sort();

export function findKind(name: string): AgentKind<AgentDefinition> {
  const kind = KINDS.find(({ names }) => names.some((own) => own === name));
  if (!kind) throw new Error(`No kind of agent is called ${name}.`);
  return kind;
}
