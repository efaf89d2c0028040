import type { CallActivity } from "@whytrail/engine";
import { printable, tell } from "../output.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 120;
const MAX_LINES = 8;

export interface Spinners {
  show(active: readonly CallActivity[]): void;
  /** Writes a line that stays, above the spinners. */
  tell(text: string): void;
  stop(): void;
}

export function duration(milliseconds: number): string {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function activityLine({ agent, step, since, text, tool }: CallActivity, now: number): string {
  const words = text.trimEnd().split("\n").at(-1) || tool || "";
  const line = `${agent} · ${step} · ${duration(now - Date.parse(since))}  ${words.slice(0, 300)}`;
  return printable(line).replace(/\s/g, " ").trimEnd();
}

/** A line on stderr for each call that is under way, redrawn in place. Without a terminal only `tell` writes. */
export function startSpinners(): Spinners {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return { show() {}, tell, stop() {} };
  let active: readonly CallActivity[] = [];
  let drawn = 0;
  const erase = (): void => {
    if (drawn > 0) process.stderr.write(`\r\x1b[${drawn}A\x1b[J`);
    drawn = 0;
  };
  const draw = (): void => {
    erase();
    const now = Date.now();
    const frame = FRAMES[Math.floor(now / FRAME_MS) % FRAMES.length];
    const lines = active.slice(0, MAX_LINES).map((call) => `${frame} ${activityLine(call, now)}\n`);
    // The terminal cuts the lines, since only it knows how wide a character is.
    if (lines.length > 0) process.stderr.write(`\x1b[?7l${lines.join("")}\x1b[?7h`);
    drawn = lines.length;
  };
  const timer = setInterval(draw, FRAME_MS);
  return {
    show(calls) {
      active = calls;
    },
    tell(text) {
      erase();
      tell(text);
    },
    stop() {
      clearInterval(timer);
      erase();
    },
  };
}
