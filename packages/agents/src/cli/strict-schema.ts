// OpenAI's strict form: https://platform.openai.com/docs/guides/structured-outputs#supported-schemas
type Schema = Record<string, unknown>;

/** Other constraints are dropped, which is safe because the caller checks the reply. */
const KEPT = ["type", "description", "enum", "minimum", "maximum", "minItems", "maxItems"];
const UNSUPPORTED = ["$ref", "allOf", "not", "if", "prefixItems", "patternProperties"];

class NotStrict extends Error {}

function isObject(value: unknown): value is Schema {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function choices(schema: Schema): unknown[] | undefined {
  const list = schema.anyOf ?? schema.oneOf;
  return Array.isArray(list) ? list : undefined;
}

function isRequired(schema: Schema, key: string): boolean {
  return Array.isArray(schema.required) && schema.required.includes(key);
}

function allowsNull(schema: unknown): boolean {
  return isObject(schema) && ([schema.type].flat().includes("null") || !!choices(schema)?.some(allowsNull));
}

function convert(schema: unknown): Schema {
  if (!isObject(schema) || UNSUPPORTED.some((key) => key in schema)) throw new NotStrict();
  const strict = Object.fromEntries(Object.entries(schema).filter(([key]) => KEPT.includes(key)));
  const anyOf = choices(schema)?.map(convert);
  if (anyOf) return { ...strict, anyOf };
  if (!schema.type) throw new NotStrict();
  if ("const" in schema) strict.enum = [schema.const];
  const types = [schema.type].flat();
  if (types.includes("array")) strict.items = convert(schema.items);
  if (!types.includes("object")) return strict;
  if (!isObject(schema.properties)) throw new NotStrict();
  const properties = Object.entries(schema.properties).map(([key, property]) => {
    const needsNull = !isRequired(schema, key) && !allowsNull(property);
    return [key, needsNull ? { anyOf: [convert(property), { type: "null" }] } : convert(property)];
  });
  const required = Object.keys(schema.properties);
  return { ...strict, properties: Object.fromEntries(properties), required, additionalProperties: false };
}

/** Every property is required, an optional one as nullable. Undefined where the form cannot say it, as for a record. */
export function strictSchema(schema: Schema): Schema | undefined {
  try {
    return schema.type === "object" ? convert(schema) : undefined;
  } catch (error) {
    if (error instanceof NotStrict) return undefined;
    throw error;
  }
}

function fitsObject(schema: Schema, value: Schema): boolean {
  const { properties } = schema;
  if (!isObject(properties)) return false;
  return Object.entries(value).every(([key, given]) => {
    const property = properties[key];
    return isObject(property) && (given === null || !("const" in property) || property.const === given);
  });
}

function variants(schema: unknown): Schema[] {
  return isObject(schema) ? (choices(schema)?.flatMap(variants) ?? [schema]) : [];
}

function prune(value: unknown, schema: unknown): unknown {
  if (Array.isArray(value)) {
    const anyOf = variants(schema).map((variant) => variant.items);
    return value.map((item) => prune(item, { anyOf }));
  }
  if (!isObject(value)) return value;
  const variant = variants(schema).find((candidate) => fitsObject(candidate, value));
  const properties = variant?.properties;
  if (!variant || !isObject(properties)) return value;
  const kept = Object.entries(value).filter(
    ([key, given]) => given !== null || isRequired(variant, key) || allowsNull(properties[key]),
  );
  return Object.fromEntries(kept.map(([key, given]) => [key, prune(given, properties[key])]));
}

/** Takes out the nulls that stand for absent properties. A reply that is not JSON stays as it is. */
export function dropAddedNulls(reply: string, schema: Schema): string {
  try {
    return JSON.stringify(prune(JSON.parse(reply), schema));
  } catch {
    return reply;
  }
}
