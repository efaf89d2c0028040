"use client";

import type { Question } from "@whytrail/engine";
import { useState } from "react";
import { answerRunAction } from "@/lib/runs/actions.ts";
import { ActionForm, useAction } from "../ui/action-form.tsx";
import { Button } from "../ui/button.tsx";
import { Textarea } from "../ui/field.tsx";
import { ProblemAlert } from "../ui/states.tsx";

const FAILED = "The answer was not taken";

export function Choices({ id, question }: { id: string; question: Pick<Question, "id" | "choices"> }) {
  const { problem, pending, run } = useAction();
  const [needsWords, setNeedsWords] = useState<Question["choices"][number]>();
  const answer = (choice: string, text = "") => answerRunAction(id, question.id, choice, text);
  if (needsWords?.asks_for) {
    return (
      <ActionForm
        name={`${question.id} ${needsWords.value}`}
        action={(form) => answer(needsWords.value, String(form.get("text")))}
        submit={needsWords.label}
        failed={FAILED}
        footer={<Button onClick={() => setNeedsWords(undefined)}>Back</Button>}
      >
        <Textarea label={needsWords.asks_for} name="text" required autoFocus />
      </ActionForm>
    );
  }
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap gap-2 text-ink">
        {question.choices.map((choice) => (
          <Button
            key={choice.value}
            aria-disabled={pending}
            className="h-auto! min-h-8 max-w-full whitespace-normal! py-1 text-left"
            onClick={() => (choice.asks_for ? setNeedsWords(choice) : run(() => answer(choice.value)))}
          >
            {choice.label}
          </Button>
        ))}
      </div>
      {problem && <ProblemAlert title={FAILED} message={problem} />}
    </div>
  );
}
