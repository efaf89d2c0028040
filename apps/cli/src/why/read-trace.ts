import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { decodeLossy, decodeText, errorCode, UserError } from "@whytrail/system";

const MAX_BYTES = 16 * 1024 * 1024;

/** A file's text, or with `-` that of stdin. */
export async function readTrace(cwd: string, source: string): Promise<string> {
  if (source === "-" && process.stdin.isTTY) {
    throw new UserError("Pipe the trace in, as in `npm test 2>&1 | whytrail why --trace -`, or name a file.");
  }
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of source === "-" ? process.stdin : createReadStream(resolve(cwd, source))) {
      size += chunk.length;
      if (size > MAX_BYTES)
        throw new UserError("A trace can be 16 MB at most. Cut the log down to the error.");
      chunks.push(chunk);
    }
  } catch (error) {
    const code = errorCode(error);
    throw code
      ? new UserError(`${source} cannot be read (${code}). Name a file that holds a stack trace.`)
      : error;
  }
  const bytes = Buffer.concat(chunks);
  // A pipe brings a program's output, which nobody can save again.
  return source === "-" ? decodeLossy(bytes) : decodeText(bytes, source);
}
