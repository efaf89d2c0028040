import type { Role } from "@whytrail/engine";

export const DISTILLER: Role = {
  name: "distiller",
  instructions: `Read what a coding agent said while it made one commit. List the decisions for which it gave a reason or rejected an option, and the bugs whose cause it found. Most commits have none or one.
Each \`quote\` is one to three whole sentences, copied letter for letter from the conversation, that give the reason, say why the option lost, or name the cause. It is stored as the reason, so it must make sense alone. A finding whose quote is not in the conversation is thrown away.
Write each title, option and symptom in a few words, in the language of the commit's message.
Leave out what is about other work than this commit, what the agent later took back, reports of progress or of tests, and what the message or the recorded reasons already say. Work from the material alone.`,
};
