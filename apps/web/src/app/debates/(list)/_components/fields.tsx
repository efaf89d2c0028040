import { DEFAULT_ROUNDS, LAYERS, MAX_DEBATE_ROUNDS } from "@whytrail/debate";
import { MAX_REVIEW_ROUNDS } from "@whytrail/review";
import { AgentSelect, BudgetFields } from "@/components/run/fields.tsx";
import { Disclosure } from "@/components/ui/disclosure.tsx";
import { Input, Select, Textarea } from "@/components/ui/field.tsx";
import { Link } from "@/components/ui/link.tsx";
import { entryHref } from "@/lib/routes.ts";
import { TYPE_LABELS } from "../../_components/topic-types.ts";

const ROW = "grid grid-cols-2 gap-3 sm:grid-cols-4";

export function DebateFields({
  agents,
  about,
}: {
  agents: string[];
  about: { id: string; title: string } | undefined;
}) {
  return (
    <>
      <Textarea
        label="What to debate"
        name="topic"
        required
        placeholder="Should background jobs move from Postgres to a message queue?"
        defaultValue={about && `Does this still hold? ${about.title}`}
      />
      {about && (
        <p className="text-faint text-xs">
          <input type="hidden" name="entry" value={about.id} />
          The agents get{" "}
          <Link href={entryHref(about.id)} className="underline">
            that entry
          </Link>{" "}
          with the topic.
        </p>
      )}
      <div className={ROW}>
        <Select label="Layer" name="layer">
          {LAYERS.map((layer) => (
            <option key={layer} value={layer}>
              {layer.charAt(0).toUpperCase() + layer.slice(1)}
            </option>
          ))}
        </Select>
        <Input
          label="Rounds, at most"
          name="rounds"
          type="number"
          min={1}
          max={MAX_DEBATE_ROUNDS}
          defaultValue={DEFAULT_ROUNDS}
        />
        <AgentSelect label="Architect" name="architect" agents={agents} />
        <AgentSelect label="Adversary" name="adversary" agents={agents} />
      </div>
      <Disclosure title="Budget">
        <BudgetFields />
      </Disclosure>
    </>
  );
}

export function ReviewFields({ agents }: { agents: string[] }) {
  return (
    <>
      <Textarea
        label="What to review"
        name="topic"
        required
        placeholder="Review my uncommitted changes to the retry logic."
      />
      <div className={ROW}>
        <Select label="Type" name="type">
          <option value="">From the topic</option>
          {Object.entries(TYPE_LABELS).map(([type, label]) => (
            <option key={type} value={type}>
              {label}
            </option>
          ))}
        </Select>
        <Input
          label="Rounds, at most"
          name="rounds"
          type="number"
          min={1}
          max={MAX_REVIEW_ROUNDS}
          placeholder="From the topic"
        />
        <AgentSelect label="Author" name="author" agents={agents} />
        <AgentSelect label="Reviewer" name="reviewer" agents={agents} />
      </div>
      <Disclosure title="Files and budget">
        <Textarea label="Files to include, one a line" name="files" placeholder="docs/plan.md" />
        <BudgetFields />
      </Disclosure>
    </>
  );
}
