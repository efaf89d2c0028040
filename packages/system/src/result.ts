export interface Failure {
  ok: false;
  /** For people and models to read. Code never looks into it: what code needs is a field beside it. */
  reason: string;
  value?: undefined;
}

/**
 * An operation that fails throws a `UserError`, or a subclass that carries the data a caller needs. Where failure is
 * expected, and is to be stored, shown or collected, it returns a `Result`, with any such data in `Details`. Only a check
 * that changes nothing and answers "why not?" may return `string | undefined`, and its name begins with `why`.
 */
export type Result<T = undefined, Details = unknown> =
  { ok: true; value: T; reason?: undefined } | (Failure & Details);

export function ok(): { ok: true; value: undefined };
export function ok<T>(value: T): { ok: true; value: T };
export function ok(value?: unknown): { ok: true; value: unknown } {
  return { ok: true, value };
}

export const fail = (reason: string): Failure => ({ ok: false, reason });
