import type { Diagnosis } from "@whytrail/debug";
import { ChevronDown, SquareTerminal } from "lucide-react";
import type { CitedEntries } from "@/components/run/entry-mentions.ts";
import { Markdown } from "@/components/run/markdown.tsx";
import { SourceLocation } from "@/components/run/source-location.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Terms } from "@/components/ui/terms.tsx";
import { Text } from "@/components/ui/text.tsx";
import { cn } from "@/lib/cn.ts";
import { BulletList } from "./bullet-list.tsx";

interface Props {
  diagnosis: Diagnosis;
  /** False once its hypothesis is no longer confirmed, as after a fix that failed. */
  stands: boolean;
  divergence: string[];
  cited: CitedEntries;
}

export function RootCause({ diagnosis, stands, divergence, cited }: Props) {
  const { hypothesis, root_cause, chain, gate, test_file, plan, confidence, decision } = diagnosis;
  const hasPassed = gate === "passed";
  return (
    <PageSection title={hasPassed && stands ? "Root cause" : "Proposed cause"} aside={`from ${hypothesis}`}>
      <div className="overflow-clip rounded-lg border bg-raised">
        <div className="space-y-2 p-4">
          <div className="font-medium text-base">
            <Markdown cited={cited}>{root_cause}</Markdown>
          </div>
          <p className="flex flex-wrap gap-1.5">
            <Badge tone={hasPassed ? "accent" : "bad"}>
              {hasPassed ? "Every link's evidence exists" : "Failed the evidence gate"}
            </Badge>
            <Badge>Agent's confidence: {confidence}</Badge>
            {diagnosis.design_fault && <Badge tone="warn">The design is at fault</Badge>}
          </p>
        </div>
        <ol aria-label="Causal chain" className="border-t bg-sunken p-4">
          {chain.map((link, at) => (
            <ChainLink key={at} link={link} at={at} isLast={at === chain.length - 1} />
          ))}
        </ol>
        {hasPassed && (plan || test_file || divergence.length > 0) && (
          <div className="border-t p-4">
            <Terms
              terms={{
                Plan: plan && <Markdown cited={cited}>{plan}</Markdown>,
                Decision: decision && <Text>{decision.title}</Text>,
                Because: decision && <Text>{decision.reason}</Text>,
                Rejected: decision && decision.rejected.length > 0 && (
                  <BulletList lines={decision.rejected.map(({ option, why }) => `${option}: ${why}`)} />
                ),
                "Trade-offs": decision && decision.tradeoffs.length > 0 && (
                  <BulletList lines={decision.tradeoffs} />
                ),
                "Open risks": decision && decision.risks.length > 0 && <BulletList lines={decision.risks} />,
                "Test goes in": test_file && <SourceLocation path={test_file} />,
                "Needs consent": divergence.length > 0 && <BulletList lines={divergence} />,
              }}
            />
          </div>
        )}
      </div>
    </PageSection>
  );
}

function ChainLink({
  link: { claim, evidence, problem },
  at,
  isLast,
}: {
  link: Diagnosis["chain"][number];
  at: number;
  isLast: boolean;
}) {
  const [role, border, color] = isLast
    ? ["Symptom", "border-bad/50", "text-bad"]
    : at === 0
      ? ["Trigger", "border-accent/50", "text-accent"]
      : ["Then", "border-line-strong", "text-faint"];
  return (
    <li>
      <div className="grid items-center md:grid-cols-[1fr_2rem_1fr]">
        <div
          className={cn(
            "flex h-full min-w-0 flex-col justify-center rounded-lg border bg-raised px-3.5 py-2 shadow-xs",
            border,
          )}
        >
          <p className={cn("font-medium text-xs", color)}>{role}</p>
          <p>
            <Text>{claim}</Text>
          </p>
        </div>
        <span
          aria-hidden
          className="border-line-strong border-dashed max-md:ml-6 max-md:h-2 max-md:border-l md:border-t"
        />
        <div
          className={cn(
            "min-w-0 rounded-lg border border-dashed px-3.5 py-2",
            problem ? "border-bad/50 bg-bad-wash" : "border-line-strong",
          )}
        >
          <p className="flex">
            {evidence.path ? (
              <SourceLocation path={evidence.path} line={evidence.line} />
            ) : (
              <span className="flex gap-1.5 text-faint text-xs leading-5">
                <SquareTerminal className="mt-0.75 size-3.5" />{" "}
                {evidence.output ? `Output of ${evidence.output}` : "No evidence"}
              </span>
            )}
          </p>
          <pre className="whitespace-pre-wrap text-soft text-xs leading-5">{evidence.quote.trim()}</pre>
          {problem && (
            <p className="mt-1 text-bad text-xs">
              <Text>{problem}</Text>
            </p>
          )}
        </div>
      </div>
      {!isLast && (
        <div aria-hidden className="ml-4 flex w-4 flex-col items-center text-faint">
          <span className="-mb-2.5 h-4 w-px bg-faint" />
          <ChevronDown className="-mb-0.5 size-4" />
        </div>
      )}
    </li>
  );
}
