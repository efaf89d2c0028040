"use client";

import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { BackLink } from "../ui/back-link.tsx";
import { useTabMemory } from "../ui/tab-memory.tsx";

/** Put on a page that lists entries, so that an entry can lead back to it as it was left. */
export function RememberList() {
  const memory = useTabMemory("list");
  const params = useSearchParams();
  useEffect(() => memory.set("address", location.pathname + location.search), [memory, params]);
  return null;
}

export function BackToList() {
  const memory = useTabMemory("list");
  const [href, setHref] = useState("/");
  useEffect(() => setHref(memory.get("address") ?? "/"), [memory]);
  return <BackLink href={href} label={href.startsWith("/files") ? "Files" : "Decisions"} />;
}
