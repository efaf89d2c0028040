import type { Redacted, RedactOptions, Redactor } from "./types.ts";

const MARK = "[REDACTED]";
const SHAPES =
  /\b(?:gh[pousr]_\w{30,255}|github_pat_\w{30,255}|(?:AKIA|ASIA)[A-Z0-9]{16}|sk-[\w-]{32,255}|[sr]k_(?:live|test)_\w{16,255}|xox[abprs]-[\w-]{16,255}|eyJ[\w-]{8,999}\.[\w-]{8,4000}\.[\w-]{0,999})/g;
const PLACES = /(:\/\/[^\s:/]{0,99}:(?=[^\s@]{1,99}@)|(?:password|secret|api_?key|token)=)[^\s@&[]{4,999}/gi;

export function createRedactor(options: RedactOptions = {}): Redactor {
  const hide = (secret: string): string => (options.allow?.includes(secret) ? secret : MARK);
  const text = (input: string): Redacted<string> =>
    (options.deny ?? [])
      .reduce((rest, literal) => rest.replaceAll(literal, MARK), input)
      .replace(SHAPES, hide)
      .replace(PLACES, (all, lead: string) => lead + hide(all.slice(lead.length))) as Redacted<string>;
  const walk = (input: unknown, keep?: ReadonlySet<string>): unknown => {
    if (typeof input === "string") return text(input);
    if (Array.isArray(input)) return input.map((item) => walk(item, keep));
    if (input === null || typeof input !== "object") return input;
    return Object.fromEntries(
      Object.entries(input).map(([key, item]) => [key, keep?.has(key) ? item : walk(item, keep)]),
    );
  };
  return { text, value: <T>(input: T, keep?: ReadonlySet<string>) => walk(input, keep) as Redacted<T> };
}
