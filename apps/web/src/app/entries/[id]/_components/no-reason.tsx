import { loadRoster } from "@whytrail/agents";
import type { FoundEntry } from "@whytrail/search";
import { PenLine, Sparkles } from "lucide-react";
import { DialogButton } from "@/components/ui/action-button.tsx";
import { Input, Textarea } from "@/components/ui/field.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Text } from "@/components/ui/text.tsx";
import { attempt } from "@/lib/attempt.ts";
import { currentLaunch } from "@/lib/repo.ts";
import { addReasonAction, inferReasonAction } from "../actions.ts";

/** Stands where an entry's reasons would, and offers to get one. */
export function NoReason({ entry, capturing }: { entry: FoundEntry; capturing: boolean }) {
  return (
    <section
      aria-label="No reason"
      className="mt-8 rounded-lg border border-line-strong border-dashed px-4 py-6 text-center first:mt-0"
    >
      <p className="font-medium text-base">No reason was recorded for this change.</p>
      {entry.git.commit_sha &&
        (capturing ? (
          <Offers entry={entry} />
        ) : (
          <p className="mt-1 text-faint">
            <Text>After `whytrail init`, you can add one here or let an agent infer one.</Text>
          </p>
        ))}
    </section>
  );
}

async function Offers({ entry: { context_id: id, summary, bugs } }: { entry: FoundEntry }) {
  const { value: agent } = await attempt(async () => loadRoster(currentLaunch().env).fallback);
  const [bug] = bugs;
  return (
    <>
      <div className="mt-3 flex flex-wrap justify-center gap-2">
        <DialogButton
          variant="primary"
          action={addReasonAction.bind(null, id)}
          title="Add a reason"
          hint="Your next commit stores it. This commit is not rewritten."
          submit="Add the reason"
          vanishes
          fields={
            bug ? (
              <>
                <Textarea label="Root cause" name="cause" required />
                <Input
                  label="Symptom"
                  name="bug"
                  defaultValue={bug.symptom.split("\n")[0] || summary}
                  required
                />
              </>
            ) : (
              <>
                <Textarea label="Why" name="reason" required />
                <Input label="What was decided" name="decision" defaultValue={summary} required />
                <Textarea
                  label="Rejected options, one a line"
                  name="rejected"
                  placeholder="Redis | a second store to back up"
                />
              </>
            )
          }
        >
          <PenLine /> Add a reason
        </DialogButton>
        {agent && (
          <DialogButton
            action={inferReasonAction.bind(null, id)}
            title="Let an agent infer a reason?"
            hint="Your agent gets this commit's message and diff, redacted. Its answer is a guess, and is always marked as inferred by a model. Your next commit stores it."
            submit="Ask the agent"
            working="Asking the agent…"
            vanishes
          >
            <Sparkles /> Infer with an agent
          </DialogButton>
        )}
      </div>
      {!agent && (
        <p className="mt-3 text-faint text-xs">
          A{" "}
          <Link href="/health" className="underline">
            connected agent
          </Link>{" "}
          could infer one.
        </p>
      )}
    </>
  );
}
