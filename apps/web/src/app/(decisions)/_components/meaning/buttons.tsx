"use client";

import { Sparkles } from "lucide-react";
import { Button } from "@/components/ui/button.tsx";
import { chipClass } from "../filter-select.tsx";
import { useMeaning } from "./context.tsx";

/** Stands beside the search, and says whether it goes by meaning. */
export function MeaningChip() {
  const { stage, view, openSettings } = useMeaning();
  const on = stage === "on" || (stage !== "off" && view?.on === true);
  const state = stage === "installing" ? "starting" : !on ? "off" : view?.problem ? "not working" : "on";
  return (
    <button type="button" aria-haspopup="dialog" onClick={openSettings} className={chipClass(state === "on")}>
      <Sparkles className="size-3" /> Search by meaning: {state}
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
