import { styleText } from "node:util";

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to remove
const CONTROLS = /\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text from an entry, a note or git, without anything that a terminal would act on. */
export function printable(text: string): string {
  return text.replace(CONTROLS, "");
}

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
  return JSON.stringify(value, null, 2).replace(CONTROLS, escaped);
}

/** With thousands separators. `toLocaleString` would load ICU's data, which takes longer than a search. */
export function digits(amount: number): string {
  return String(amount).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${digits(amount)} ${amount === 1 ? one : many}`;
}
