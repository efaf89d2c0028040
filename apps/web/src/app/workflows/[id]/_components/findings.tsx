import { counted } from "@whytrail/system/wording";
import type { GateFinding } from "@whytrail/workflow";
import { SourceLocation } from "@/components/run/source-location.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Text } from "@/components/ui/text.tsx";

const SHOWN = 200;

const isMustFix = ({ severity }: GateFinding) => severity === "must-fix";

/** Grouped by file, with the files that have something to fix first. */
export function GateFindings({ findings }: { findings: GateFinding[] }) {
  const shown = findings.toSorted((a, b) => Number(isMustFix(b)) - Number(isMustFix(a))).slice(0, SHOWN);
  const files = [...new Set(shown.map(({ file }) => file))];
  return (
    <ul aria-label="Findings" className="h-fit min-w-0 divide-y overflow-clip lg:flex-1 rounded-md border">
      {files.map((path) => (
        <li key={path ?? ""}>
          <p className="flex bg-sunken px-3 py-1 text-faint text-xs leading-5">
            {path ? <SourceLocation path={path} /> : "In no one file"}
          </p>
          <ul className="divide-y border-t">
            {shown
              .filter(({ file }) => file === path)
              .map((finding, at) => (
                <Row key={at} finding={finding} />
              ))}
          </ul>
        </li>
      ))}
      {findings.length > SHOWN && (
        <li className="px-3 py-2 text-faint">
          And {counted(findings.length - SHOWN, "more finding")}, in the gate's file.
        </li>
      )}
    </ul>
  );
}

function Row({ finding }: { finding: GateFinding }) {
  const facts = [finding.line && `line ${finding.line}`, finding.by.join(", ").replaceAll("workflow-", "")];
  return (
    <li className="grid items-start justify-items-start gap-x-2 gap-y-1 px-3 py-2 sm:grid-cols-[5.25rem_minmax(0,1fr)]">
      {isMustFix(finding) ? <Badge tone="bad">Must fix</Badge> : <Badge>Suggestion</Badge>}
      <p>
        <span className="mr-1 whitespace-pre-wrap">
          <Text>{finding.text}</Text>
        </span>{" "}
        <span className="text-faint text-xs">{facts.filter(Boolean).join(" · ")}</span>
      </p>
    </li>
  );
}
