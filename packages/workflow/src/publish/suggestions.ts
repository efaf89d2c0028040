import { markdownLine, page, section } from "@whytrail/engine";
import type { PhaseRun } from "../run/phase-run.ts";
import { type GateFinding, WORKFLOW_PHASES } from "../schema.ts";
import { readWorkflowFile, writeWorkflowFile } from "../state/files.ts";
import { GATES, isGateName } from "../state/gate-table.ts";
import { readPhaseRecord } from "../state/store.ts";
import { blankDeliverables, documentDigest, openDeliverables } from "../work/authorship.ts";
import { addToWorkRecord } from "../work/record.ts";

const FILE = "pr.md";
const TITLE = "Suggestions from the reviews";
/** GitHub refuses a text of over 65,536 characters. */
const ROOM = 30_000;
const OWN_SECTION = new RegExp(String.raw`^## ${TITLE}\n(?:(?!#).*(?:\n|$))*`, "m");

/** Adds the reviews' suggestions to pr.md. No model does it, so none is left out. A text that a person has edited or approved stays as it is. */
export function addSuggestions({ located, run }: PhaseRun): void {
  if (!openDeliverables(located, "pr").includes(FILE) || blankDeliverables(located, "pr").includes(FILE))
    return;
  const lines = WORKFLOW_PHASES.flatMap((phase) =>
    Object.entries(readPhaseRecord(located, phase).gates),
  ).flatMap(([name, { findings }]) =>
    isGateName(name) && GATES[name].needsModel
      ? findings
          .filter(({ severity }) => severity === "suggestion")
          .map((one) => suggestionLine(GATES[name].title, one))
      : [],
  );
  const text = readWorkflowFile(located, FILE) ?? "";
  const wanted = withSuggestions(
    text,
    lines.map((line) => run.redactor.text(line)),
    located.folder,
  );
  if (wanted.trim() === text.trim()) return;
  writeWorkflowFile(located, FILE, wanted);
  addToWorkRecord(located, { documents: [documentDigest(located, FILE)] });
}

export function withSuggestions(text: string, lines: readonly string[], folder: string): string {
  let room = ROOM;
  const shown = lines.filter(({ length }) => {
    room -= length;
    return room >= 0;
  });
  const rest = shown.length < lines.length ? [`- And ${lines.length - shown.length} more.`] : [];
  const lead = `Models made these, and no fixer was given them. They are kept in \`${folder}/gates/\`.`;
  const body = lines.length > 0 ? `${lead}\n\n${[...shown, ...rest].join("\n")}` : "";
  return page(text.replace(OWN_SECTION, "").trim(), section(TITLE, body));
}

export function suggestionLine(gate: string, { file, line, text }: GateFinding): string {
  const place = file ? `, \`${file.replaceAll("`", "'")}${line ? `:${line}` : ""}\`` : "";
  return `- ${markdownLine(`${gate}${place}: ${escapeMarkdown(text)}`)}`;
}

/** Outside code, a model's words must not mention a person, close an issue, load an image or pass for a placeholder. */
function escapeMarkdown(text: string): string {
  const isSimple = !/``|\\`/.test(text) && text.split("`").length % 2 === 1;
  return (isSimple ? text : text.replaceAll("`", "'"))
    .split("`")
    .map((part, at) =>
      at % 2 === 1 ? part : part.replace(/[\\<[{}]/g, "\\$&").replace(/[@#](?=\w)/g, "$&\u200B"),
    )
    .join("`");
}
