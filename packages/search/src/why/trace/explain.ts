import { UserError } from "@whytrail/system";
import { explainInCheckout, openCheckout } from "../explain.ts";
import { queryGitRecords } from "../git.ts";
import type { ExplainOptions, FrameExplanation, TraceExplanation } from "../types.ts";
import { readFrames } from "./frames.ts";
import { locateFrames } from "./locate.ts";

const MAX_FRAMES = 20;

export async function explainFrames(
  cwd: string,
  trace: string,
  options: ExplainOptions,
): Promise<TraceExplanation> {
  const checkout = await openCheckout(cwd);
  const places = locateFrames(readFrames(trace), await queryGitRecords(checkout.repo, ["ls-files", "-z"]));
  const frames: FrameExplanation[] = [];
  for (const { path, line } of places.slice(0, MAX_FRAMES)) {
    try {
      frames.push({
        path,
        line,
        explanation: await explainInCheckout(checkout, { path, start: line }, options),
      });
    } catch (error) {
      // The trace may be from another version of the file. The other frames are still worth having.
      if (!(error instanceof UserError)) throw error;
      frames.push({ path, line, problem: error.message });
    }
  }
  return { frames, total: places.length };
}
