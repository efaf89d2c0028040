import { useRouter } from "next/navigation";
import { useEffect, useState, useTransition } from "react";

const POLL_MS = 1500;
const RETRY_MS = 3000;

export type ConnectionState = "live" | "stopped" | "refused";

/** Refreshes the page when `url` gives another revision. It polls, since six open streams would stall a browser. */
export function useRevision(url: string, revision: string): ConnectionState {
  const router = useRouter();
  const [state, setState] = useState<ConnectionState>("live");
  const [refreshing, startRefresh] = useTransition();

  useEffect(() => {
    if (refreshing) return;
    let timer: ReturnType<typeof setTimeout>;
    let [ended, asking] = [false, false];
    const poll = async () => {
      if (asking) return;
      clearTimeout(timer);
      asking = true;
      const started = performance.now();
      const found = document.hidden ? undefined : await currentRevision(url);
      asking = false;
      if (ended) return;
      if (found) setState(found.state);
      if (found?.revision && found.revision !== revision) startRefresh(() => router.refresh());
      // A large history takes longer to check, and is then checked less often.
      const pause = Math.min(Math.max(POLL_MS, 5 * (performance.now() - started)), RETRY_MS);
      timer = setTimeout(poll, found && found.state !== "live" ? RETRY_MS : pause);
    };
    timer = setTimeout(poll, POLL_MS);
    // Whoever comes back from a terminal sees their commit at once.
    window.addEventListener("focus", poll);
    return () => {
      window.removeEventListener("focus", poll);
      ended = true;
      clearTimeout(timer);
    };
  }, [url, revision, refreshing, router]);

  return state;
}

async function currentRevision(url: string): Promise<{ state: ConnectionState; revision?: string }> {
  try {
    const response = await fetch(url);
    if (!response.ok) return { state: response.status === 401 ? "refused" : "stopped" };
    const { revision }: { revision: string } = await response.json();
    return { state: "live", revision };
  } catch {
    return { state: "stopped" };
  }
}
