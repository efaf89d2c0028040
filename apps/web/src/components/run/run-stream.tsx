"use client";

import type { CallActivity } from "@whytrail/engine";
import { useRouter } from "next/navigation";
import {
  createContext,
  type ReactNode,
  useEffect,
  useRef,
  useState,
  useSyncExternalStore,
  useTransition,
} from "react";
import { followRunStream } from "./follow.ts";

/** The latest streamed text of each call, by the call's name. */
export const StreamedCalls = createContext<ReadonlyMap<string, CallActivity>>(new Map());

interface Props {
  id: string;
  revision: string;
  children: ReactNode;
}

export function RunStream({ id, revision, children }: Props) {
  return <StreamedCalls value={useRunStream(id, revision)}>{children}</StreamedCalls>;
}

function onVisibility(changed: () => void): () => void {
  document.addEventListener("visibilitychange", changed);
  return () => document.removeEventListener("visibilitychange", changed);
}

/** Draws the page again as a run moves on from `drawn`, and gives the latest of each call by its name. */
function useRunStream(id: string, drawn: string): ReadonlyMap<string, CallActivity> {
  const router = useRouter();
  const isVisible = useSyncExternalStore(
    onVisibility,
    () => !document.hidden,
    () => false,
  );
  const [calls, setCalls] = useState<ReadonlyMap<string, CallActivity>>(new Map());
  const [latest, setLatest] = useState(drawn);
  const [refreshing, startRefresh] = useTransition();
  const asked = useRef(drawn);

  useEffect(() => {
    if (!isVisible) return;
    const left = new AbortController();
    void followRunStream(id, left.signal, ({ revision, active }) => {
      setLatest(revision);
      // A call that has ended keeps its text until the page shows the turn in its place.
      setCalls((before) => new Map([...before, ...active.map((call) => [call.name, call] as const)]));
    });
    return () => left.abort();
  }, [id, isVisible]);

  useEffect(() => {
    if (refreshing || latest === asked.current) return;
    asked.current = latest;
    if (latest !== drawn) startRefresh(() => router.refresh());
  }, [latest, drawn, refreshing, router]);

  return calls;
}
