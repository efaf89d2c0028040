/** A refusal's reason is a sentence for both the model and the user. */
export type Verdict = { ok: true } | { ok: false; reason: string };

export const refuse = (reason: string): Verdict => ({ ok: false, reason });
