import type { SecretKind } from "./names.ts";

/**
 * How a value is written: in quotes; bare where only data can stand (`NAME=value`, a flag, a URL); bare as the rest
 * of a line (`name: value`); bare among other words; or bare in a statement, where a variable is far more likely.
 */
export type ValueForm = "quoted" | "data" | "line" | "inline" | "code";

/** Where a value stands: under which name, what that name says of it, and how the value is written. */
export interface NamedPlace {
  name: string;
  kind: SecretKind;
  form: ValueForm;
}
