import { cued } from "../quick-match.ts";
import { maskQuotes } from "./text.ts";

const GOAL_BY_MEANS = cued(
  "^avoid|^prevent|^reduc|^spe|^sav|^lower|^shrink|^cut|^silenc|^mitigat|^eliminat|^improv|^optimi|^increas|^boost",
  /^(?:(?:avoid|prevent|reduc|speed|sped|sav|lower|shrink|cut|silenc|mitigat|eliminat)\w* |(?:improv|optimi[sz]|increas|boost)\w* (?:\S+ ){0,4}?(?:perf\w*|speed|memory|latency|throughput|times?|size|security|readability|accuracy)\b).{0,160}?(?= by (?:\w+ly |not |only )?\w{2,}ing \S)/i,
);

/** The gain in "Reduce memory use by streaming the file", which is why the file is streamed. Empty if there is none. */
export function statedGoal(sentence: string): string {
  if (!sentence.includes(" by ")) return "";
  return sentence.slice(0, GOAL_BY_MEANS.exec(maskQuotes(sentence))?.[0].length ?? 0);
}

const GAIN = cued(
  "^reduc|^decreas|^lower|^cut|^halv|^improv|^optimi|^speed|^sped",
  /^(?:(?:reduc|decreas|lower|cut|halv|improv|optimi[sz])\w* (?:\S+ ){0,3}?(?:perf\w*|speed|memory|latency|throughput|time|overhead|contention|allocations?|footprint)|spee?d up) \S+ \S/i,
);

/** Whether a changelog item tells what its reader gains, as "Reduced the memory use of uploads" does, and not what was done. */
export const namesGain = (item: string): boolean => GAIN.test(item);
