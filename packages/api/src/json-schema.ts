import { contextEntrySchema } from "@whytrail/history";
import * as z from "zod/mini";

/** The schema of what may be read, not of what is written, so a field that a later version adds is allowed. */
export function entryJsonSchema(): string {
  const { $schema, ...rules } = z.toJSONSchema(contextEntrySchema, { io: "input" });
  const about = {
    title: "ContextEntry",
    description: "One line of a history file under .context/history: the decisions behind a commit.",
  };
  return `${JSON.stringify({ $schema, ...about, ...rules }, null, 2)}\n`;
}
