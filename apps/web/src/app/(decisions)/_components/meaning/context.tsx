"use client";

import { useRouter } from "next/navigation";
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useState } from "react";
import { Dialog } from "@/components/ui/dialog.tsx";
import type { MeaningStage, MeaningView } from "@/lib/meaning.ts";
import { MeaningSettings } from "./settings.tsx";

const POLL_MS = 800;
const IDLE_POLL_MS = 3000;

interface Meaning {
  stage: MeaningStage;
  /** Undefined until it is read, which while it is off waits for the dialog. */
  view: MeaningView | undefined;
  openSettings: () => void;
}

const MeaningContext = createContext<Meaning>({ stage: "off", view: undefined, openSettings() {} });

export const useMeaning = () => use(MeaningContext);

interface Props {
  stage: MeaningStage;
  /** Whether the page's search lacked vectors, and so may have set the embedding going. */
  isIncomplete: boolean;
  children: ReactNode;
}

/** Follows search by meaning for the buttons and the progress bar below it, and holds its dialog. */
export function MeaningProvider({ stage, isIncomplete, children }: Props) {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const [read, setRead] = useState<{ view?: MeaningView; problem?: string }>({});

  const show = useEffectEvent((next: typeof read) => {
    setRead(next);
    const { view } = next;
    if (!isIncomplete || !view?.on || view.problem) return;
    // Search again with the first vectors and with the last. More often would shuffle the results under their reader.
    if (view.embedded >= view.entries || (view.embedded > 0 && read.view?.embedded === 0)) router.refresh();
  });
  useEffect(() => {
    if (stage === "off" && !open) return setRead({});
    let timer: ReturnType<typeof setTimeout>;
    let ended = false;
    const poll = async () => {
      const next = await fetchView();
      if (ended) return;
      show(next);
      const { view } = next;
      if (view?.progress) timer = setTimeout(poll, document.hidden ? IDLE_POLL_MS : POLL_MS);
      else if (!view || (view.on && (view.embedded < view.entries || view.problem)))
        timer = setTimeout(poll, IDLE_POLL_MS);
    };
    void poll();
    return () => {
      ended = true;
      clearTimeout(timer);
    };
  }, [stage, open, isIncomplete]);

  const close = () => setOpen(false);
  return (
    <MeaningContext value={{ stage, view: read.view, openSettings: () => setOpen(true) }}>
      {children}
      <Dialog label="Search by meaning" open={open} onClose={close}>
        <MeaningSettings {...read} onDone={close} />
      </Dialog>
    </MeaningContext>
  );
}

async function fetchView(): Promise<{ view?: MeaningView; problem?: string }> {
  try {
    const response = await fetch("/api/meaning");
    return response.ok ? { view: await response.json() } : await response.json();
  } catch {
    return { problem: "The dashboard did not answer. Check that it is still running." };
  }
}
