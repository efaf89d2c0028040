/** A failure that the user can act on. Its message says what happened and what to do next. */
export class UserError extends Error {
  override name = "UserError";
}

/** A `UserError` about the arguments of a call, as opposed to the state of the repository. */
export class BadArguments extends UserError {}

/** The `code` of a Node system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
