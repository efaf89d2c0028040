"use client";

import type { Activity } from "@whytrail/engine";
import { createContext, type ReactNode } from "react";
import { useRunStream } from "./use-run-stream.ts";

export const StreamedCalls = createContext<ReadonlyMap<string, Activity>>(new Map());

interface Props {
  id: string;
  revision: string;
  children: ReactNode;
}

export function RunStream({ id, revision, children }: Props) {
  return <StreamedCalls value={useRunStream(id, revision)}>{children}</StreamedCalls>;
}
