import { styleText } from "node:util";
import { CONTROL_CHARACTERS, printable } from "@whytrail/system";

export { counted as count, formatCount } from "@whytrail/system/wording";
export { printable };

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Printable text, coloured only on a terminal. */
export function paint(style: Style, text: string): string {
  const plain = printable(text);
  return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(style, plain) : plain;
}

/** A result, on stdout. Pass untrusted text through `printable` or `paint` first. */
export function print(text = ""): void {
  process.stdout.write(`${text}\n`);
}

/** Progress, a warning or an error, on stderr. */
export function tell(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  print(jsonText(value));
}

export function jsonText(value: unknown): string {
  // JSON.stringify leaves DEL, C1 and direction controls as they are.
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, 2).replace(CONTROL_CHARACTERS, escaped);
}
