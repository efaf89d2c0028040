import type { Question, RunState } from "@whytrail/engine";

/** What became of a run that has no result, and the command that takes it further. */
export function describeNextStep({ id, kind, status, error, question, cut_short }: RunState): string {
  const resume = `whytrail runs resume ${id}`;
  switch (status) {
    case "running":
      return `Run ${id} is running. To watch it: whytrail runs show ${id} --follow`;
    case "waiting":
      return `Run ${id} waits for an answer.${question ? `\n\n${questionText(id, question)}` : ""}`;
    case "interrupted":
      return `Run ${id} was interrupted. To go on after its last finished step: ${resume}`;
    case "failed":
      return `Run ${id} failed. ${error ?? ""}\nTo try again from its last finished step: ${resume}`;
    case "out-of-budget":
      return `Run ${id} stopped with no result. ${error ?? ""}\nTo grant it as much again: ${resume}`;
    case "cancelled":
      return `Run ${id} was cancelled.${error ? ` ${error}` : ""}${kind === "review" ? `\nTo keep what it reached: whytrail review end --id ${id}` : ""}`;
    case "finished":
      return `Run ${id} ${cut_short ? "was cancelled, and keeps what it had reached" : "has finished"}. To read its result: whytrail runs show ${id}`;
  }
}

export function questionText(id: string, { text, detail, choices }: Question): string {
  const commands = choices.map(({ value, label, asks_for }) => {
    const words = asks_for ? ` "<${asks_for}>"` : "";
    return `  ${label}:\n    whytrail runs answer ${id} ${value}${words}`;
  });
  return [...(detail ? [`${detail.trim()}\n`] : []), text, ...commands].join("\n");
}
