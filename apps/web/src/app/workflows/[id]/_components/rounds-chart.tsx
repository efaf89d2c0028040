import { counted } from "@whytrail/system/wording";
import type { GateRound } from "@whytrail/workflow";

const SLOT = 36;
const BAR = 24;
const TOP = 16;
const HEIGHT = 40;
const BASE = TOP + HEIGHT;

/** Failures per round, in one group of bars for each scope, on one scale. */
export function RoundsChart({ rounds }: { rounds: GateRound[] }) {
  const tallest = Math.max(1, ...rounds.map(({ failures }) => failures));
  const scopes = [...new Set(rounds.map(({ scope }) => scope))];
  return (
    <figure aria-label="Failures per round" className="min-w-0 lg:not-only:max-w-2/5">
      <figcaption className="mb-1 text-faint text-xs">Failures per round</figcaption>
      <div aria-hidden className="flex flex-wrap gap-x-5 gap-y-2">
        {scopes.map((scope) => {
          const own = rounds.filter((round) => round.scope === scope);
          return (
            <div key={scope ?? ""} className="min-w-0">
              <svg
                aria-hidden="true"
                width={own.length * SLOT}
                viewBox={`0 0 ${own.length * SLOT} ${BASE + 17}`}
                className="max-w-full text-[11px] tabular-nums"
              >
                <line x2="100%" y1={BASE + 0.5} y2={BASE + 0.5} className="stroke-line-strong" />
                {own.map((round, at) => (
                  <Bar key={at} round={round} middle={(at + 0.5) * SLOT} tallest={tallest} />
                ))}
              </svg>
              {scope && <p className="pl-1.5 text-[11px] text-faint">{scope}</p>}
            </div>
          );
        })}
      </div>
      <ol className="sr-only">
        {rounds.map((round, at) => (
          <li key={at}>{describe(round)}</li>
        ))}
      </ol>
    </figure>
  );
}

function Bar({ round, middle, tallest }: { round: GateRound; middle: number; tallest: number }) {
  const height = Math.max(3, Math.round((round.failures / tallest) * HEIGHT));
  return (
    <g textAnchor="middle">
      <title>{describe(round)}</title>
      <rect
        x={middle - BAR / 2}
        y={BASE - height}
        width={BAR}
        height={height}
        rx={1.5}
        className={round.failures > 0 ? "fill-bar-bug" : "fill-good"}
      />
      <text x={middle} y={BASE - height - 4} className="fill-ink font-medium">
        {round.failures}
      </text>
      <text x={middle} y={BASE + 14} className="fill-faint">
        R{round.round}
      </text>
    </g>
  );
}

function describe({ round, scope, failures, executed }: GateRound): string {
  const of = executed === undefined ? "" : `, ${counted(executed, "case")} run`;
  return `Round ${round}${scope ? ` (${scope})` : ""}: ${counted(failures, "failure")}${of}`;
}
