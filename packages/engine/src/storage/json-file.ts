import { readIfPresent, tryDecodeText } from "@whytrail/system";
import type * as z from "zod/mini";

export function parseAs<T>(schema: z.ZodMiniType<T>, json: string): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** Undefined when the file is missing or damaged. */
export function readAs<T>(schema: z.ZodMiniType<T>, path: string): T | undefined {
  const bytes = readIfPresent(path);
  return bytes && parseAs(schema, tryDecodeText(bytes) ?? "");
}
