import { cn } from "@/lib/cn.ts";
import { Link } from "../ui/link.tsx";
import { Text } from "../ui/text.tsx";
import { StepMark, type StepState, stepLabel } from "./step-mark.tsx";

export interface Step {
  name: string;
  state: StepState;
  /** How it came out, in a line. */
  outcome?: string | null | undefined;
  /** Marks the current step where its state does not show that. */
  isCurrent?: boolean;
  /** For a step with a view of its own, and whether that is on show. */
  link?: { href: string; isShown: boolean };
}

const CURRENT: StepState[] = ["running", "waiting", "stopped"];

/** A run's phases: across the page, and down it on a phone. */
export function Stepper({ steps }: { steps: Step[] }) {
  return (
    <ol aria-label="Phases" className="grid lg:auto-cols-fr lg:grid-flow-col">
      {steps.map(({ name, state, outcome, isCurrent = CURRENT.includes(state), link }, at) => (
        <li
          key={name}
          aria-current={isCurrent ? "step" : undefined}
          className="group/step relative flex min-w-0 gap-x-3 gap-y-2 lg:flex-col"
        >
          <div aria-hidden className="flex items-center gap-1 max-lg:flex-col lg:gap-2 lg:pr-2">
            <StepMark state={state}>{at + 1}</StepMark>
            <span
              className={cn(
                "flex-1 group-last/step:hidden max-lg:mb-1 max-lg:w-px lg:h-px",
                state === "done" ? "bg-good/40" : "bg-line-strong",
              )}
            />
          </div>
          <div
            className={cn(
              "min-w-0 max-lg:pt-0.5 max-lg:pb-3 max-lg:group-last/step:pb-0 lg:pr-5",
              link && "flex-wrap items-baseline gap-x-2 max-lg:flex",
            )}
          >
            <p className={cn("font-medium", (state === "pending" || state === "skipped") && "text-faint")}>
              {link ? (
                <Link
                  href={link.href}
                  scroll={false}
                  aria-current={link.isShown ? "page" : undefined}
                  className="rounded-xs decoration-2 underline-offset-4 after:absolute after:inset-0 hover:underline aria-[current]:text-accent aria-[current]:underline"
                >
                  {name}
                </Link>
              ) : (
                name
              )}
            </p>
            <p
              title={outcome ?? undefined}
              className={cn("text-faint text-xs leading-4.5 lg:line-clamp-3", link && "mt-0.5")}
            >
              <span className={outcome ? "sr-only" : undefined}>
                {stepLabel(state)}
                {outcome && ": "}
              </span>
              {outcome && <Text>{outcome}</Text>}
            </p>
          </div>
        </li>
      ))}
    </ol>
  );
}
