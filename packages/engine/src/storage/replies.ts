import * as z from "zod/mini";
import type { RunEvent } from "./schema.ts";

const answeredCall = z.object({ agent: z.string(), reply: z.object({ text: z.string() }) });

/** What an agent said, if this event is a call that it answered. */
export function replyFromEvent(event: RunEvent): { name: string; agent: string; text: string } | undefined {
  if (event.type !== "step" || !event.usage) return undefined;
  const { data } = answeredCall.safeParse(event.value);
  return data && { name: event.name, agent: data.agent, text: data.reply.text };
}
