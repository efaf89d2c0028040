import { endOfStream, loadRunConfig, type RunHome } from "@whytrail/engine";
import { tell } from "../output.ts";

export const MAX_PIPED_KB = 64;

/** What is piped in. A long log keeps its end, where the failure is. */
export async function readProblem(home: RunHome, input: AsyncIterable<Buffer>): Promise<string> {
  const { text, isCut } = await endOfStream(input, loadRunConfig(home).redactor, MAX_PIPED_KB * 1024);
  if (!isCut) return text;
  tell(`The input is longer than ${MAX_PIPED_KB} KB, so only its end is used.`);
  return `[The start of this log was cut.]\n${text}`;
}
