import { joinParagraphs, newDecision } from "@whytrail/extract";
import type { Decision } from "@whytrail/history";
import { allLines, joinTidily, type MarkdownSection, stripMarkup } from "../markdown.ts";
import { chosenOptions, distinctWords, findOption, readOutcome } from "./choice.ts";
import type { AdrPart } from "./headings.ts";
import { listOptions, type Option, readArguments, withoutLabel } from "./options.ts";

export type SectionsByPart = (part: AdrPart) => MarkdownSection[];

/** Matching options takes quadratic time, and no real record has more. */
const MAX_OPTIONS = 100;
const OBJECTION =
  /\b(?:but|however|too|not|cannot|lacks?|slow|rejected|because|requires?|needs?)\b|n't\b|[但太难]|不[能够足是了可支]|无法|否决|拒绝|缺[少乏]/i;

function titleNamesChoice(title: string, choice: string): boolean {
  const [told, words] = [distinctWords(title), [...distinctWords(choice)]];
  return words.filter((word) => told.has(word)).length >= words.length * 0.75;
}

/** A record's sections as one decision. An option counts as rejected only when the record shows that it lost. */
export function readAdrDecision(title: string, parts: SectionsByPart): Decision {
  const lines = (part: AdrPart): string[] => parts(part).flatMap((section) => [...allLines(section), ""]);
  const text = (part: AdrPart): string => joinTidily(lines(part).map(stripMarkup));
  const said = (part: AdrPart): string[] => Object.values(readArguments(lines(part))).flat();
  const headed = (part: AdrPart): string => text(part) && `${parts(part)[0]?.title}:\n${text(part)}`;

  const options = withArguments([...parts("options"), ...parts("alternatives")], parts("arguments"));
  const outcome = readOutcome(text("decision"));
  const chosen = chosenOptions(options, outcome, title);
  const isClear = chosen.length > 0 || (parts("options").length === 0 && parts("alternatives").length > 0);
  const lost = isClear ? options.filter((option) => !chosen.includes(option)) : [];
  const consequences = readArguments(lines("consequences"));
  const names = outcome.names.map((name) =>
    /^(?:option|方案|选项)\s*\S{1,2}$/i.test(name)
      ? (findOption(options, name)?.name ?? name)
      : withoutLabel(name),
  );
  const choice = (names.length > 0 ? names : chosen.map(({ name }) => name)).join(", ");
  const risk = said("risks").join("\n");
  return newDecision({
    title: titleNamesChoice(title, choice) ? title : `${title}: ${choice}`,
    rationale: joinParagraphs(
      outcome.reason,
      text("rationale"),
      chosen.flatMap(({ good }) => good.map((point) => `- ${point}`)).join("\n"),
      headed("context"),
      headed("drivers"),
      ...(lost.length > 0 ? [] : [headed("options"), headed("alternatives"), headed("arguments")]),
    ),
    tradeoffs: [...new Set([...consequences.bad, ...said("drawbacks"), ...chosen.flatMap(({ bad }) => bad)])],
    assumptions: said("assumptions"),
    rejected_alternatives: lost.map(({ name, bad, notes }) => ({
      option: name,
      // Under "Alternatives" the text tells why one lost. In a list of options it may only describe it.
      reason: (bad.length > 0
        ? bad
        : notes.filter((note) => parts("options").length === 0 || OBJECTION.test(note))
      ).join("\n"),
    })),
    side_effects: [...consequences.good, ...consequences.notes],
    source: "adr",
    ...(risk && { risk }),
  });
}

/** The listed options, each with what its own section under "Pros and Cons" says. */
function withArguments(lists: MarkdownSection[], details: MarkdownSection[]): Option[] {
  const listed = lists.flatMap(listOptions).slice(0, MAX_OPTIONS);
  const detailed = details.filter(({ children }) => children.length > 0).flatMap(listOptions);
  if (listed.length === 0) return detailed.slice(0, MAX_OPTIONS);
  for (const { name, label, good, bad, notes } of detailed.slice(0, MAX_OPTIONS)) {
    const option = findOption(listed, name) ?? listed.find((other) => label && other.label === label);
    if (!option) continue;
    option.good = [...option.good, ...good];
    option.bad = [...option.bad, ...bad];
    option.notes = [...option.notes, ...notes];
  }
  return listed;
}
