import { listRuns, type RunHome, type RunState } from "@whytrail/engine";
import * as z from "zod/mini";

const inputSchema = z.object({ workflow: z.string() });

export const allWorkflowRuns = (home: RunHome): RunState[] => listRuns(home, ["workflow"]).runs;

/** Newest first. */
export function workflowRuns(home: RunHome, id: string, among = allWorkflowRuns(home)): RunState[] {
  return among.filter(({ input }) => inputSchema.safeParse(input).data?.workflow === id);
}

export const isLive = ({ status }: Pick<RunState, "status">): boolean =>
  status === "running" || status === "waiting";

export function busyReason({ id, status }: Pick<RunState, "id" | "status">): string {
  const advice = status === "waiting" ? "has a question. Answer it" : "is at work on it. Wait for it";
  return `Run ${id} ${advice}, or run \`whytrail runs cancel ${id}\`.`;
}
