"use client";

import type { ReactNode } from "react";
import { StartCard } from "@/components/run/start-card.tsx";
import { ActionForm } from "@/components/ui/action-form.tsx";
import { Switcher } from "@/components/ui/switcher.tsx";
import { useRememberedChoice } from "@/components/ui/tab-memory.tsx";
import { startDebateAction, startReviewAction } from "../../actions.ts";

const KINDS = ["Debate", "Review"] as const;
type Kind = (typeof KINDS)[number];

interface Props {
  /** What the address asks for. A link that names a kind is not overruled by a choice made elsewhere. */
  place: string;
  first: Kind;
  focused: boolean;
  fields: Record<Kind, ReactNode>;
  /** Shown above a review's fields while another is open. */
  openReview: ReactNode;
}

export function StartDebateForm({ place, first, focused, fields, openReview }: Props) {
  const [kind, setKind] = useRememberedChoice(`kind of run ${place}`, KINDS, first);
  return (
    <StartCard focused={focused}>
      {kind === "Review" && openReview}
      <ActionForm
        name="start"
        action={kind === "Debate" ? startDebateAction : startReviewAction}
        submit={`Start ${kind.toLowerCase()}`}
        failed="Nothing was started"
        footer={<Switcher label="Kind of run" names={KINDS} chosen={kind} onChoose={setKind} />}
      >
        {/* Hidden fields keep their text, and being disabled are not sent. */}
        {KINDS.map((name) => (
          <fieldset
            key={name}
            name={name}
            hidden={name !== kind}
            disabled={name !== kind}
            className="min-w-0 space-y-3"
          >
            {fields[name]}
          </fieldset>
        ))}
      </ActionForm>
    </StartCard>
  );
}
