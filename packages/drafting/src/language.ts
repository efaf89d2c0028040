export type CommitLanguage = "English" | "Chinese" | "other";

function detectLanguage(subject: string): CommitLanguage {
  if (/[\u0370-\u06ff\u0900-\u0e7f\u3040-\u30ff\uac00-\ud7af]/.test(subject)) return "other";
  return /[\u4e00-\u9fff]/.test(subject) ? "Chinese" : "English";
}

/** By script alone, so every language in Latin letters counts as English. An agent is shown the subjects too. */
export function mainLanguage(subjects: readonly string[]): CommitLanguage {
  const count = (language: CommitLanguage): number =>
    subjects.filter((subject) => detectLanguage(subject) === language).length;
  return (["Chinese", "other"] as const).reduce<CommitLanguage>(
    (best, next) => (count(next) > count(best) ? next : best),
    "English",
  );
}
