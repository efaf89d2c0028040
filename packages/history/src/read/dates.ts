const ISO_LIKE =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$/i;
const WITH_MONTH_NAME = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.*\b\d{4}\b/i;

/**
 * A date as people and tools write it, in ISO 8601 with its own offset. With no zone it is UTC, so that every clone
 * agrees. Undefined when it is no date, or could be two (01/02/2026).
 */
export function readTime(value: unknown): string | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  const text = String(value).trim();
  if (text.length > 64) return undefined;
  if (/^\d{9,10}(?:\.\d+)?$/.test(text)) return fromEpoch(Number(text) * 1000);
  if (/^\d{12,13}$/.test(text)) return fromEpoch(Number(text));
  const parts = ISO_LIKE.exec(toYearFirst(text));
  if (parts) return fromParts(parts);
  if (!WITH_MONTH_NAME.test(text)) return undefined;
  return fromEpoch(Date.parse(/\s[+-]\d\d:?\d\d\b|GMT|UTC/.test(text) ? text : `${text} UTC`));
}

/** Dots mean day first. With slashes or dashes, only the numbers can tell. */
function toYearFirst(text: string): string {
  const [, first, mark, second, year, rest] = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})(.*)$/.exec(text) ?? [];
  if (!year) return text.replace(/^(\d{4})年(\d\d?)月(\d\d?)日/, "$1-$2-$3");
  if (mark === "." || Number(first) > 12 || first === second) return `${year}-${second}-${first}${rest}`;
  return Number(second) > 12 ? `${year}-${first}-${second}${rest}` : text;
}

function fromEpoch(milliseconds: number): string | undefined {
  return Number.isNaN(milliseconds) ? undefined : new Date(milliseconds).toISOString().replace(".000Z", "Z");
}

function fromParts(parts: RegExpExecArray): string | undefined {
  const [, year, month, day, hour, minute, second, fraction, zone = "Z"] = parts;
  const two = (digits = "0"): string => digits.padStart(2, "0");
  const date = `${year}-${two(month)}-${two(day)}`;
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}` : "Z";
  const time = `${date}T${two(hour)}:${two(minute)}:${two(second)}${fraction ? `.${fraction}` : ""}${offset}`;
  // Date.parse takes 30 February for a day in March.
  const isReal = !Number.isNaN(Date.parse(time)) && new Date(date).getUTCDate() === Number(day);
  return isReal ? time : undefined;
}
