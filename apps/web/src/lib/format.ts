const DAY = new Intl.DateTimeFormat("en-US", { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeStyle: "short" });

/** Undefined for an entry whose date is unknown. */
function parse(time: string | undefined): Date | undefined {
  // A date with no time is stored as midnight UTC, which west of Greenwich would be the day before.
  const date = new Date(time?.replace(/T00:00:00Z$/, "T00:00:00") ?? "");
  return date.getTime() > 0 ? date : undefined;
}

export function dayLabel(time: string | undefined, now = new Date()): string {
  const date = parse(time);
  if (!date) return "No date";
  const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1);
  if (date.toDateString() === now.toDateString()) return "Today";
  return date.toDateString() === yesterday.toDateString() ? "Yesterday" : DAY.format(date);
}

export function momentLabel(time: string | undefined): string {
  const date = parse(time);
  return date ? MOMENT.format(date) : "No date";
}

export function durationLabel(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return seconds < 1 ? "under 1 s" : `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Null is a cost that no agent reported, which is not the same as free. */
export function costLabel(dollars: number | null): string {
  if (dollars === null) return "Not reported";
  return dollars > 0 && dollars < 0.01 ? "Under $0.01" : `$${dollars.toFixed(2)}`;
}

export function shortSha(sha: string): string {
  return sha.slice(0, 7);
}
