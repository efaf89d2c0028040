import { type Bug, type Decision, hasReason } from "@whytrail/history";
import { describeConversation, isFromConversation } from "@whytrail/search/answer";
import { Bug as BugIcon, Signpost, X } from "lucide-react";
import type { ReactNode } from "react";
import { unwrap } from "@/lib/unwrap.ts";
import { Text } from "../ui/text.tsx";
import { FileLinks } from "./file-links.tsx";
import { type Provenance, QuotedFileLink, SourceBadge } from "./reason-source.tsx";

export function EntryFindings({ decisions = [], bugs = [] }: { decisions?: Decision[]; bugs?: Bug[] }) {
  return [
    ...decisions.map((decision, at) => <DecisionDetails key={`decision-${at}`} decision={decision} />),
    ...bugs.map((bug, at) => <BugDetails key={`bug-${at}`} bug={bug} />),
  ];
}

interface DecisionProps {
  decision: Decision;
  hasEnded?: boolean;
  badge?: ReactNode;
  /** Stands below the decision's own words. */
  children?: ReactNode;
}

export function DecisionDetails({ decision, hasEnded, badge, children }: DecisionProps) {
  // A passage with no heading of its own has its first sentence as a title, which is said once.
  const isRepeated = decision.source === "conversation" && decision.rationale.startsWith(decision.title);
  return (
    <Finding
      icon={<Signpost className={hasEnded ? "text-faint" : "text-accent"} />}
      title={isRepeated ? "Reason" : decision.title}
      from={decision}
      badge={badge}
      footer={children}
    >
      {decision.rationale && (
        <p className="mt-1 whitespace-pre-wrap text-base text-soft">
          <Text>{unwrap(decision.rationale)}</Text>
        </p>
      )}
      {!hasReason(decision) && <p className="mt-1 text-faint">No reason was recorded.</p>}
      <Facts>
        {decision.rejected_alternatives.length > 0 && (
          <Fact label="Rejected">
            {decision.rejected_alternatives.map(({ option, reason }) => (
              <p key={option + reason} className="flex gap-1.5">
                <X className="mt-[3px] size-3.5 text-bad" />
                <span>
                  <span className="font-medium text-ink">
                    <Text>{option}</Text>
                  </span>
                  {reason && <Text>{` — ${reason}`}</Text>}
                </span>
              </p>
            ))}
          </Fact>
        )}
        <TextFact label="Trade-offs" texts={decision.tradeoffs} />
        <TextFact label="Assumptions" texts={decision.assumptions} />
        <TextFact label="Side effects" texts={decision.side_effects} />
        <TextFact label="Risk" texts={[decision.risk]} />
        <Places {...decision} />
      </Facts>
    </Finding>
  );
}

function BugDetails({ bug }: { bug: Bug }) {
  const [headline, ...details] = bug.symptom.split("\n");
  return (
    <Finding icon={<BugIcon className="text-bad" />} title={headline || "Bug"} from={bug}>
      {!bug.root_cause && bug.source !== "conversation" && (
        <p className="mt-1 text-faint">No cause was recorded.</p>
      )}
      <Facts>
        <TextFact label="Symptom" texts={[details.join("\n").trim()]} />
        <TextFact label="Root cause" texts={[bug.root_cause]} />
        <TextFact label="Fix" texts={[bug.fix]} />
        <TextFact label="Lesson" texts={[bug.lesson]} />
        <Places {...bug} />
      </Facts>
    </Finding>
  );
}

interface FindingProps {
  icon: ReactNode;
  title: string;
  from: Provenance;
  badge?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

function Finding({ icon, title, from, badge, footer, children }: FindingProps) {
  return (
    <div className="flex gap-2.5 p-4 [&>svg]:mt-[3px] [&>svg]:size-4">
      {icon}
      <div className="min-w-0 flex-1">
        <div className="flex items-start justify-between gap-x-3 gap-y-1 max-sm:flex-col-reverse">
          <h3 className="min-w-0 font-medium text-base">
            <Text>{title}</Text>
          </h3>
          <span className="flex shrink-0 gap-1.5 empty:hidden">
            {badge}
            <SourceBadge from={from} />
          </span>
        </div>
        {from.source === "conversation" ? (
          <blockquote className="mt-2 border-line-strong border-l-2 pl-3 *:first:mt-0">{children}</blockquote>
        ) : (
          children
        )}
        {isFromConversation(from) && (
          <p className="mt-2 text-faint text-xs" title={from.conversation?.id}>
            From {describeConversation(from)}
          </p>
        )}
        {footer}
      </div>
    </div>
  );
}

export function Facts({ children }: { children: ReactNode }) {
  return <dl className="mt-3 space-y-2 empty:hidden">{children}</dl>;
}

export function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="sm:grid sm:grid-cols-[6.5rem_minmax(0,1fr)]">
      <dt className="text-faint">{label}</dt>
      <dd className="space-y-1 whitespace-pre-wrap text-soft">{children}</dd>
    </div>
  );
}

function TextFact({ label, texts }: { label: string; texts: (string | undefined)[] }) {
  const given = [...new Set(texts)].flatMap((text) => text || []);
  if (given.length === 0) return null;
  return (
    <Fact label={label}>
      {given.map((text) => (
        <p key={text}>
          <Text>{unwrap(text)}</Text>
        </p>
      ))}
    </Fact>
  );
}

function Places({ files = [], quoted_from: quoted }: Pick<Decision, "files" | "quoted_from">) {
  return (
    <>
      {quoted && (
        <Fact label="Quoted from">
          <QuotedFileLink {...quoted} />
        </Fact>
      )}
      {files.some((path) => path !== quoted?.path) && (
        <Fact label="Files">
          <div className="-my-0.5">
            <FileLinks files={files} />
          </div>
        </Fact>
      )}
    </>
  );
}
