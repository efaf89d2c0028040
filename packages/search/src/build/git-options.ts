/** A partial clone must not fetch what it lacks just to be indexed. */
export const OFFLINE = { env: { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" } };

/** For output that is read to its end. Into a pipe, git would write each commit by itself. */
export const BUFFERED = { env: { ...OFFLINE.env, GIT_FLUSH: "0" } };

/** `git log`, whatever the user's config says. */
export const PLAIN_LOG = ["log", "-z", "--no-show-signature", "--no-notes", "--no-color", "--encoding=UTF-8"];
