import type { Overview } from "@whytrail/search";
import { counted } from "@whytrail/system/wording";

const UNREADABLE_SHOWN = 20;

export function UnreadableLines({ lines }: { lines: Overview["unreadable"] }) {
  if (lines.length === 0) return null;
  return (
    <details className="mb-5 rounded-lg border border-warn/30 bg-warn-wash px-4 py-2.5">
      <summary className="font-medium">{counted(lines.length, "line")} of history could not be read</summary>
      <ul className="mt-2 space-y-1 text-soft text-xs">
        {lines.slice(0, UNREADABLE_SHOWN).map(({ file, line, reason }) => (
          <li key={`${file}:${line}:${reason}`}>
            <code>{`${file}:${line}`}</code> {reason}
          </li>
        ))}
        {lines.length > UNREADABLE_SHOWN && <li>and {lines.length - UNREADABLE_SHOWN} more</li>}
      </ul>
    </details>
  );
}
