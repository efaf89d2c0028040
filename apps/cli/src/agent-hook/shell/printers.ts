import { joinKnown, type Known } from "./words.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "\\": "\\" };

const unescaped = (text: string): string => text.replace(/\\(.)/g, (all, letter) => ESCAPES[letter] ?? all);

export function echoOutput(args: readonly Known[]): Known {
  const flags = /^-[neE]+$/.test(args[0] ?? "") ? (args[0] ?? "") : "";
  const text = joinKnown(args.slice(flags ? 1 : 0), " ");
  if (text === undefined) return undefined;
  return (flags.includes("e") ? unescaped(text) : text) + (flags.includes("n") ? "" : "\n");
}

/** Knows `%s`, `%b` and `%%`, which is all that a message needs. */
export function printfOutput(args: readonly Known[]): Known {
  const [format, ...values] = args[0] === "--" ? args.slice(1) : args;
  if (format === undefined || format === "-v" || values.includes(undefined)) return undefined;
  const pieces = unescaped(format).split(/(%.)/s);
  const takesValues = pieces.includes("%s") || pieces.includes("%b");
  let at = 0;
  const filled = (piece: string, place: number): Known => {
    if (place % 2 === 0) return piece;
    if (piece === "%s") return values[at++] ?? "";
    if (piece === "%b") return unescaped(values[at++] ?? "");
    return piece === "%%" ? "%" : undefined;
  };
  const rounds: Known[] = [];
  do rounds.push(joinKnown(pieces.map(filled)));
  while (takesValues && at < values.length);
  return joinKnown(rounds);
}
