"use client";

import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useAction } from "@/components/ui/action-form.tsx";
import { Button } from "@/components/ui/button.tsx";
import { removeNoteAction } from "../actions.ts";

/** Asks twice, because a removed note is gone. */
export function RemoveNote({ id }: { id: string }) {
  const [asking, setAsking] = useState(false);
  const { problem, pending, run } = useAction();
  const remove = () =>
    run(
      () => removeNoteAction(id),
      () => document.querySelector("main")?.focus({ preventScroll: true }),
    );
  return (
    <span className="flex items-center gap-2">
      {problem && (
        <span role="alert" className="text-bad">
          {problem}
        </span>
      )}
      <Button
        variant={asking ? "danger" : "ghost"}
        aria-disabled={pending}
        onClick={() => (asking ? remove() : setAsking(true))}
        onBlur={() => setAsking(false)}
        onKeyDown={(event) => event.key === "Escape" && setAsking(false)}
      >
        <Trash2 /> {asking ? "Remove for good" : <span className="max-sm:sr-only">Remove</span>}
      </Button>
    </span>
  );
}
