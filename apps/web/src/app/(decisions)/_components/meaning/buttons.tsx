"use client";

import { Sparkles } from "lucide-react";
import { Button } from "@/components/ui/button.tsx";
import { cn } from "@/lib/cn.ts";
import { chipClass } from "../filter-select.tsx";
import { useMeaning } from "./context.tsx";

/** Stands in the search box, and says whether it goes by meaning. */
export function MeaningChip() {
  const { stage, view, openSettings } = useMeaning();
  const on = stage === "on" || (stage !== "off" && view?.on === true);
  const state = stage === "installing" ? "starting" : !on ? "off" : view?.problem ? "not working" : "on";
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={openSettings}
      className={cn(chipClass(state === "on"), "shrink-0 max-md:-mr-1.5")}
    >
      <Sparkles className="size-3" /> <span className="max-sm:sr-only">Search by meaning:</span> {state}
    </button>
  );
}

/** For a search that words alone could not answer. */
export function MeaningOffer() {
  const { stage, openSettings } = useMeaning();
  if (stage !== "off") return null;
  return (
    <Button aria-haspopup="dialog" onClick={openSettings}>
      <Sparkles /> Try search by meaning…
    </Button>
  );
}
