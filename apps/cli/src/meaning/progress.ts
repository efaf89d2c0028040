import type { MeaningProgress } from "@whytrail/search";
import { megabytes } from "@whytrail/system/wording";
import { formatCount, tell } from "../output.ts";

const CELLS = 24;
const REDRAW_MS = 100;
const LINE_MS = 5000;
/** The time left is judged by the pace of this long: vectors that were stored already go by much faster. */
const PACE_MS = 20_000;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** `pace` is in units a second. Without `columns` there is no bar. */
export function progressText(
  { phase, step, done, total }: MeaningProgress,
  pace: number,
  columns = 0,
): string {
  const amount = phase === "download" ? megabytes : formatCount;
  if (!total) return done > 0 ? `${step}: ${amount(done)}` : step;
  const left = pace > 0 && done < total ? `, ${duration((total - done) / pace)} left` : "";
  const text = `${step}: ${amount(done)} of ${amount(total)}${left}`;
  const bar = `[${"#".repeat(Math.floor(Math.min(done / total, 1) * CELLS)).padEnd(CELLS, "-")}] `;
  return bar.length + text.length < columns ? bar + text : text;
}

/** On stderr: a bar on a terminal, else a line now and then. A download's size comes first. */
export function meaningProgress(): { onProgress(progress: MeaningProgress): void; clear(): void } {
  const { stderr } = process;
  let marks: { at: number; done: number }[] = [];
  let shown = { at: 0, phase: "", step: "", width: 0 };
  const clear = (): void => {
    if (shown.width > 0) stderr.write(`\r${" ".repeat(shown.width)}\r`);
    shown.width = 0;
  };
  return {
    clear,
    onProgress(progress) {
      const { phase, step, done, total = 0 } = progress;
      const at = Date.now();
      const isNewPhase = phase !== shown.phase;
      if (!isNewPhase && at < shown.at + (stderr.isTTY ? REDRAW_MS : LINE_MS)) return;
      if (isNewPhase && phase === "download")
        tell(
          `The model is ${megabytes(total)}. It is downloaded from Hugging Face once, for all your repositories.`,
        );
      marks = step === shown.step ? marks.filter((mark) => mark.at > at - PACE_MS && mark.done <= done) : [];
      const [first] = marks;
      const pace = first && at - first.at > 1000 ? (1000 * (done - first.done)) / (at - first.at) : 0;
      // A download that is taken up again leaps from 0 to what it had.
      if (done > 0) marks.push({ at, done });
      const columns = stderr.isTTY ? stderr.columns || 80 : 0;
      // A line that wraps cannot be drawn over.
      const text = progressText(progress, pace, columns).slice(0, columns ? columns - 1 : undefined);
      if (columns) stderr.write(`\r${text.padEnd(shown.width)}`);
      else tell(text);
      shown = { at, phase, step, width: columns && text.length };
    },
  };
}
