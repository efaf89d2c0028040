import { confirm, select } from "@clack/prompts";

export async function askToCommitAll(): Promise<boolean> {
  const message = "Nothing is staged. Commit every change to a tracked file?";
  return (await confirm({ message, output: process.stderr })) === true;
}

export async function askAboutMessage(): Promise<"commit" | "edit" | "cancel"> {
  const answer = await select({
    message: "Commit with this message?",
    options: [
      { value: "commit", label: "Commit" },
      { value: "edit", label: "Edit it first" },
      { value: "cancel", label: "Cancel" },
    ],
    output: process.stderr,
  });
  return answer === "commit" || answer === "edit" ? answer : "cancel";
}
