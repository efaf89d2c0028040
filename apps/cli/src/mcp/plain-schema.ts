import type * as z from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

/**
 * A schema with only the keywords that model providers have in common. Clients pass it on, and one keyword that a
 * provider refuses, such as a `pattern` or `additionalProperties`, costs the user every tool. Calls are checked in full.
 */
export function plainSchema(schema: Schema): Schema {
  const { type, properties, required, items, minimum, maximum = Number.MAX_SAFE_INTEGER } = schema;
  const usual = typeof schema.default === "number" ? `${schema.default} by default` : undefined;
  const kept = {
    type,
    description: [schema.description, usual].filter(Boolean).join(". ") || undefined,
    enum: schema.enum,
    minimum,
    // zod gives this bound to every integer.
    maximum: maximum < Number.MAX_SAFE_INTEGER ? maximum : undefined,
    items: items && plainSchema(items as Schema),
    properties:
      properties &&
      Object.fromEntries(Object.entries(properties).map(([name, one]) => [name, plainSchema(one as Schema)])),
    required,
  };
  return Object.fromEntries(Object.entries(kept).filter(([, value]) => value !== undefined));
}
