import type { Attempt } from "@whytrail/debug";
import { CommandOutput } from "@/components/run/command-output.tsx";
import { RunDiff } from "@/components/run/run-diff.tsx";
import { Badge, type Tone } from "@/components/ui/badge.tsx";
import { Disclosure } from "@/components/ui/disclosure.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Text } from "@/components/ui/text.tsx";
import { isProven } from "@/lib/runs/proof.ts";

const STATES: Record<Attempt["state"], [string, Tone]> = {
  running: ["Not verified", "warn"],
  verified: ["Not verified", "warn"],
  failed: ["Failed, and undone", "bad"],
  divergent: ["Goes beyond a fix, and undone", "warn"],
  blocked: ["Blocked, and undone", "warn"],
};

const SUITE_NOTES: Partial<Record<NonNullable<Attempt["suite_verdict"]>, string>> = {
  "failed-before": "The suite still fails, and as far as its output says, only where it did before.",
  none: "No test suite was run.",
};

const UNCOMPARED = "The suite still fails, and may stop early or does not say in which tests.";

/** The latest first. Earlier ones were undone, and are folded. */
export function Attempts({ attempts, isRunning }: { attempts: Attempt[]; isRunning: boolean }) {
  if (attempts.length === 0) return null;
  return (
    <PageSection title="Fix" aside="whytrail ran these commands itself">
      <ol aria-label="Attempts" className="space-y-5">
        {attempts.toReversed().map((attempt, at) => {
          const { number, hypothesis, state, reason, test_name } = attempt;
          const [label, tone]: [string, Tone] = isProven(attempt)
            ? ["Verified", "good"]
            : state === "running" && isRunning
              ? ["Under way", "accent"]
              : STATES[state];
          return (
            <li key={number} className="space-y-2.5">
              <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
                <h3 className="font-medium">
                  Attempt {number}, on {hypothesis}
                </h3>
                <Badge tone={tone}>{label}</Badge>
                {test_name && <span className="text-faint">Regression test: “{test_name}”</span>}
              </div>
              {reason && (
                <p className="whitespace-pre-wrap text-soft">
                  <Text>{reason}</Text>
                </p>
              )}
              {at === 0 ? (
                <Evidence {...attempt} />
              ) : (
                <Disclosure title="Output and changes">
                  <Evidence {...attempt} />
                </Disclosure>
              )}
            </li>
          );
        })}
      </ol>
    </PageSection>
  );
}

function Evidence({ red, green, old_failures, repro, suite, suite_verdict, is_uncompared, diff }: Attempt) {
  const note = is_uncompared ? UNCOMPARED : suite_verdict && SUITE_NOTES[suite_verdict];
  return (
    <>
      <div className="grid items-start gap-3 lg:grid-cols-2">
        {red && <CommandOutput title="Before the fix" result={red} open />}
        {green && <CommandOutput title="After the fix" result={green} open />}
        {repro && <CommandOutput title="The reproduction, after" result={repro} open={!repro.passed} />}
        {suite && <CommandOutput title="The suite, after" result={suite} open={!suite.passed} />}
      </div>
      {old_failures && (
        <p className="text-warn">
          What fails after the fix also failed before the run: {old_failures.join("; ")}
        </p>
      )}
      {note && <p className="text-warn">{note}</p>}
      <RunDiff diff={diff} />
    </>
  );
}
