import { readdirSync, readFileSync } from "node:fs";

/** Model-labelled questions about one public repository. */
export interface QuestionSet {
  name: string;
  repository: string;
  /** The newest commit that is searched. */
  commit: string;
  language: string;
  /** `tuned`, `held-out` (never tuned on) or `fresh` (written after the ranking and its synonyms were settled). */
  use: string;
  questions: { commit: string; text: string }[];
}

/** Each `.tsv` here starts with `# owner/name commit language use`; then a commit and a question on each line. */
export function readQuestionSets(): QuestionSet[] {
  const files = readdirSync(new URL(".", import.meta.url)).filter((file) => file.endsWith(".tsv"));
  return files.map((file) => {
    const [header = "", ...rows] = readFileSync(new URL(file, import.meta.url), "utf8")
      .trim()
      .split(/\r?\n/);
    const [, repository = "", commit = "", language = "", use = ""] = header.split(" ");
    const questions = rows.map((row) => {
      const [commit = "", text = ""] = row.split("\t");
      if (!/^[0-9a-f]{10}$/.test(commit) || !text)
        throw new Error(`${file}: not a commit and a question: ${row}`);
      return { commit, text };
    });
    return { name: file.slice(0, -".tsv".length), repository, commit, language, use, questions };
  });
}
