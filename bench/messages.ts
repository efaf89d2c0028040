// How many of the reasons that people type into commit messages are kept, and how many are invented.
// `npm run bench -- messages [file.tsv] [--misses]`. The file has the columns language, message, reason and rejected,
// with `\n` for a line break. Without one, this scores the model-written, model-labelled set that the rules were tuned on.
import { readFileSync } from "node:fs";
import { extractMessage } from "@whytrail/extract";

const showMisses = process.argv.includes("--misses");
const [file = new URL("messages/model-labelled.tsv", import.meta.url)] = process.argv
  .slice(2)
  .filter((argument) => !argument.startsWith("--"));

interface Row {
  language: string;
  message: string;
  reason: string;
  rejected: string;
}

function readRows(): Row[] {
  const [header, ...lines] = readFileSync(file, "utf8").split(/\r?\n/).filter(Boolean);
  if (header !== "language\tmessage\treason\trejected")
    throw new Error(`${file} must start with the columns language, message, reason and rejected.`);
  return lines.map((line) => {
    const [language = "", message = "", reason = "", rejected = ""] = line
      .replaceAll("\\n", "\n")
      .split("\t");
    return { language, message, reason: reason.trim(), rejected: rejected.trim() };
  });
}

/** Words, and single Chinese characters. */
const tokens = (text: string): string[] =>
  text.toLowerCase().match(/\p{Script=Han}|[^\P{L}\p{Script=Han}]+|\d+/gu) ?? [];

function coversMostOf(label: string, text: string): boolean {
  const found = new Set(tokens(text));
  const wanted = tokens(label);
  return wanted.filter((token) => found.has(token)).length > wanted.length / 2;
}

function judge(row: Row): Record<"kept" | "invented" | "rejected options found", boolean | undefined> {
  const { decisions, bugs } = extractMessage(row.message);
  const options = decisions.flatMap(({ rejected_alternatives }) => rejected_alternatives);
  const reasons = [
    ...decisions.map(({ rationale }) => rationale),
    ...bugs.map(({ root_cause }) => root_cause),
    ...options.map(({ reason }) => reason),
  ].filter(Boolean);
  const said = tokens(row.message.replace(/^\w+(?:\(.*?\))?!?[:：]/, "")).join(" ");
  const isKept = (reason: string): boolean =>
    coversMostOf(row.reason, reason) && !tokens(reason).join(" ").includes(said);
  const verdicts = {
    kept: row.reason ? reasons.some(isKept) : undefined,
    invented: row.reason || row.rejected ? undefined : reasons.length + options.length > 0,
    "rejected options found": row.rejected
      ? options.some(({ option }) => coversMostOf(row.rejected, option))
      : undefined,
  };
  const faults = Object.entries(verdicts).filter(([name, verdict]) => verdict === (name === "invented"));
  if (showMisses)
    for (const [name] of faults)
      console.log(
        `${name === "invented" ? name : `not ${name}`}: ${JSON.stringify([row.message, reasons, options.map(({ option }) => option)])}`,
      );
  return verdicts;
}

const judged = readRows().map((row) => ({ language: row.language, verdicts: judge(row) }));
for (const language of [...new Set(judged.map((row) => row.language)), "all"]) {
  const rows = judged.filter((row) => language === "all" || row.language === language);
  const shares = (["kept", "invented", "rejected options found"] as const).map((name) => {
    const verdicts = rows.map((row) => row.verdicts[name]).filter((verdict) => verdict !== undefined);
    const count = verdicts.filter(Boolean).length;
    return `${name} ${count}/${verdicts.length} (${((100 * count) / (verdicts.length || 1)).toFixed(1)}%)`;
  });
  console.log(`${language.padEnd(4)} ${shares.join(", ")}`);
}
