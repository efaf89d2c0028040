/** A `fetch` that follows no redirect, which could take the key elsewhere, and stops reading past `maxBytes`. */
export function guardedFetch(send: typeof fetch, maxBytes: number, onFlood: () => void): typeof fetch {
  return async (url, init) => {
    const response = await send(url, { ...init, redirect: "manual" });
    if (response.status >= 300 && response.status < 400) {
      throw new Error(
        `it redirects (HTTP ${response.status}), which is not followed. Put the final URL in baseUrl`,
      );
    }
    let bytes = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        bytes += chunk.length;
        if (bytes <= maxBytes) return stream.enqueue(chunk);
        onFlood();
        stream.terminate();
      },
    });
    return response.body ? new Response(response.body.pipeThrough(counter), response) : response;
  };
}
