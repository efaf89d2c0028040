import { watchRun } from "@whytrail/engine";
import { runRoute } from "@/lib/runs/route.ts";
import { toRunUpdate } from "@/lib/runs/run-update.ts";

/** Server-sent events, until the client leaves. With `once`, only the first. */
export const GET = runRoute(({ home, id, params, signal }) => {
  const left = new AbortController();
  signal.addEventListener("abort", () => left.abort());
  if (signal.aborted) left.abort();
  const states = watchRun(home, id, left.signal);
  const release = async (): Promise<void> => {
    left.abort();
    await states.return(undefined);
  };
  const events = new ReadableStream<Uint8Array>({
    async pull(stream) {
      // A run that can no longer be read ends the stream, and the page then says why.
      const state = await states.next().then(
        ({ done, value }) => (done ? undefined : value),
        () => undefined,
      );
      if (left.signal.aborted) return;
      if (state) stream.enqueue(Buffer.from(`data: ${JSON.stringify(toRunUpdate(state))}\n\n`));
      if (state && !params.has("once")) return;
      stream.close();
      await release();
    },
    cancel: release,
  });
  left.signal.addEventListener("abort", () => void states.return(undefined));
  return new Response(events, { headers: { "Content-Type": "text/event-stream; charset=utf-8" } });
});
