import type { FailureCause } from "./types.ts";

const BY_STATUS: Record<number, FailureCause> = {
  401: "auth",
  403: "auth",
  413: "too-large",
  429: "rate-limit",
};

const STATUS = /(?:status|code|API Error|HTTP)\W{0,4}([45]\d\d)\b/i;

const BY_WORDS: [FailureCause, RegExp][] = [
  ["lost-conversation", /no conversation found|no rollout found|error resuming session|no saved session/i],
  ["too-large", /prompt is too long|context.(window|length)|exceeds the maximum (length|number of tokens)/i],
  ["rate-limit", /rate.limit|usage limit|too many requests|quota|RESOURCE_EXHAUSTED/i],
  [
    "auth",
    /unauthori[sz]ed|unauthenticated|not logged in|\/login|(invalid|missing|incorrect).{0,20}api.key|api.key not valid|auth method|must specify the \w+_API_KEY|missing environment variable/i,
  ],
];

export function causeOfStatus(status: number | undefined): FailureCause | undefined {
  return status === undefined ? undefined : BY_STATUS[status];
}

/** For a CLI's own error messages. What a model says must never come here. */
export function causeOfText(message: string): FailureCause {
  const status = STATUS.exec(message)?.[1];
  return causeOfStatus(Number(status)) ?? BY_WORDS.find(([, words]) => words.test(message))?.[0] ?? "failed";
}
