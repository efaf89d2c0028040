import { errorMessage, UserError } from "@whytrail/system";

/**
 * - `missing`, `damaged`: the installed copy, which installing again mends.
 * - `unreachable`: the hub refused, stalled or could not be reached. `checksum`: it sent something else.
 * - `unsupported`: the name or the folder is no model that can be run.
 * - `failed`: anything else, such as a full disk.
 */
export type ModelFault = "missing" | "damaged" | "unreachable" | "checksum" | "unsupported" | "failed";

export class ModelError extends UserError {
  readonly fault: ModelFault;
  constructor(fault: ModelFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

/** An error loses its class on the way between threads, so it travels as this. */
export interface Failure {
  fault: ModelFault;
  message: string;
}

export function toFailure(error: unknown, doing: string): Failure {
  return error instanceof ModelError
    ? { fault: error.fault, message: error.message }
    : { fault: "failed", message: `${doing} failed: ${errorMessage(error)}` };
}
