import { DEFAULT_ROUNDS } from "./plan.ts";
import { concedes, failureIn } from "./reply/concession.ts";
import { isUsable, type NumberedRound, type RoundInput, type StopReason, toRounds } from "./round.ts";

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

const gaveNothing = ({ turns, kind }: NumberedRound): boolean => !turns.some((turn) => isUsable(turn, kind));

const isWhole = ({ turns, kind }: NumberedRound): boolean =>
  turns.length > 0 && turns.every((turn) => isUsable(turn, kind));

/** Whether two rounds' replies differ in length by under a fifth. A round with an unusable reply never counts. */
function haveConverged(...pair: [NumberedRound, NumberedRound]): boolean {
  const [a = 0, b = 0] = pair.map(({ turns }) => Math.max(...turns.map(({ length }) => length)));
  return pair.every(isWhole) && Math.abs(a - b) * 5 < Math.max(a, b);
}
