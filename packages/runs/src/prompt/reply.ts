import * as z from "zod/mini";
import type { Reply } from "../engine/types.ts";
import { respelled } from "./respell.ts";

export type Reading<T> = { value: T } | { problem: string };

/** What a reply must look like. `read` is pure, since it is called again when a run is taken up. */
export interface ReplyForm<T> {
  /** Ends the prompt. A project's own prompt does not replace it. */
  instructions: string;
  schema?: Record<string, unknown> | undefined;
  read(reply: Reply): Reading<T>;
}

/** A reply in JSON. `check` names what else is wrong with one that fits the schema. */
export function jsonReply<T>(
  shape: z.ZodMiniType<T>,
  check?: (value: T) => string | undefined,
): ReplyForm<T> {
  const { $schema, ...schema } = z.toJSONSchema(shape, { io: "input" });
  return {
    instructions: `Reply with one JSON object and nothing else. It must fit this JSON Schema:\n${JSON.stringify(schema)}`,
    schema,
    read({ json }) {
      if (json === undefined) return { problem: "it is not one JSON object" };
      const { data, error } = shape.safeParse(respelled(json, shape.safeParse(json).error?.issues ?? []));
      if (error) return { problem: `it does not fit the schema at ${pathsOf(error.issues)}` };
      const problem = check?.(data);
      return problem ? { problem } : { value: data };
    },
  };
}

function pathsOf(issues: readonly z.core.$ZodIssue[]): string {
  return issues
    .slice(0, 5)
    .map(({ path }) => path.join(".") || "the top")
    .join(", ");
}
