import type { OnProgress } from "@whytrail/import";

const CELLS = 24;
const REDRAW_MS = 100;

export function barText({ step, done, total }: Parameters<OnProgress>[0], columns: number): string {
  const number = (value: number): string => value.toLocaleString("en-US");
  const filled = total ? Math.floor(Math.min(done / total, 1) * CELLS) : 0;
  const bar = `[${"#".repeat(filled).padEnd(CELLS, "-")}] `;
  const text = `${step}${done > 0 || total ? `: ${number(done)}` : ""}${total ? ` of ${number(total)}` : ""}`;
  // A line that wraps cannot be drawn over.
  return (total && bar.length + text.length < columns ? bar + text : text).slice(0, columns - 1);
}

/** Runs `work` with a bar on stderr, if that is a terminal, and clears the bar whatever happens. */
export async function withProgressBar<T>(work: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work(() => {});
  let drawn = { at: 0, step: "", width: 0 };
  try {
    return await work((progress) => {
      if (progress.step === drawn.step && Date.now() < drawn.at + REDRAW_MS) return;
      const text = barText(progress, process.stderr.columns || 80);
      process.stderr.write(`\r${text.padEnd(drawn.width)}`);
      drawn = { at: Date.now(), step: progress.step, width: text.length };
    });
  } finally {
    process.stderr.write(`\r${" ".repeat(drawn.width)}\r`);
  }
}
