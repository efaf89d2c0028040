import { concedes, failureIn } from "./concession.ts";
import { DEFAULT_ROUNDS } from "./plan.ts";
import { isUsable, type Round, type RoundInput, type StopReason, toRounds } from "./round.ts";

/**
 * Why the debate ends after these rounds, or null if it goes on. Only `no-critical` can mean agreement. Where the
 * architect spoke last, a debate adds the closing ruling and asks again.
 */
export function shouldStop(
  rounds: readonly RoundInput[],
  maxRounds: number = DEFAULT_ROUNDS,
): StopReason | null {
  const [last, before] = toRounds(rounds).reverse();
  if (!last) return null;
  if (last.turns.some(({ blocked }) => blocked)) return "blocked";
  if (before && gaveNothing(before) && gaveNothing(last)) return "unparsable";
  const isConceded = last.kind === "challenge" && isWhole(last) && last.turns.every(concedes);
  if (isConceded && !before?.turns.some((turn) => turn.blocked || failureIn(turn))) return "no-critical";
  if (last.closing) return shouldStop(rounds.slice(0, -1), maxRounds);
  if (last.round >= maxRounds) return "max-rounds";
  return last.kind === "respond" && before && haveConverged(before, last) ? "length-converged" : null;
}

const gaveNothing = ({ turns, kind }: Round): boolean => !turns.some((turn) => isUsable(turn, kind));

const isWhole = ({ turns, kind }: Round): boolean =>
  turns.length > 0 && turns.every((turn) => isUsable(turn, kind));

/** By under a fifth of the longer one. The length of a reply that could not be used says nothing. */
function haveConverged(...pair: [Round, Round]): boolean {
  const [a = 0, b = 0] = pair.map(({ turns }) => Math.max(...turns.map(({ length }) => length)));
  return pair.every(isWhole) && Math.abs(a - b) * 5 < Math.max(a, b);
}
