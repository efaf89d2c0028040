// What the scripted authors write for the rate limiter. Model-written, at the length that a model gives them.

export const GOAL =
  "Add a rateLimit middleware that limits how many requests each client may make in a time window, and answers 429 with Retry-After beyond that";

export const SPEC = `# Spec: rate limiting

## Background

One client can now take all of an application's capacity, by mistake or on purpose, and each team writes its own guard against
that. The framework should offer one that is right by default and needs no service. A client is whoever has one key. A window is
the span of time in which that client's requests are counted together. Durations are written as in the other middleware.

## Requirements

- R1: An application can mount \`rateLimit({ limit, window })\`, which lets each client make at most \`limit\` requests in each window.
- R2: \`window\` is a number of milliseconds, or a duration such as "30s" or "1m". The defaults are 60 requests and one minute.
- R3: A request beyond the limit is answered with status 429 and a \`Retry-After\` header in whole seconds, and reaches no later handler.
- R4: Every response that passes the middleware has \`RateLimit-Limit\` and \`RateLimit-Remaining\` headers.
- R5: A client is told apart by \`req.ip\`, unless the application gives a \`key(req)\` function.
- R6: Options that make no sense are refused when the middleware is made, and not at the first request.
- R7: The memory that is held for a client is released once its window has ended.

## Acceptance criteria

- AC1: With a limit of 2, a client's first two requests reach the handler, with \`RateLimit-Remaining\` 1 and then 0.
- AC2: Its third request, 1.5 s into a window of 10 s, gets 429 with \`Retry-After: 9\`, and the handler is not called.
- AC3: Once the window has ended, the same client's next request passes, with \`RateLimit-Remaining\` 1.
- AC4: While one client is refused, a client with another address passes.
- AC5: With \`key: (req) => req.user\`, two addresses of one user share a count. An error thrown by \`key\` goes to \`next\`.
- AC6: A limit of 0, 1.5 or "5", a window of 0 or "soon", and a key that is no function each throw a TypeError that names the option.
- AC7: After 1,000 clients have each made one request and the window has ended, the next request leaves one client in memory.
- AC8: With no options, the limit is 60 and the window 60,000 ms. A window of "30s" and one of 30000 behave alike.
- AC9: Two clients that start 4 s apart have windows that end 4 s apart, however many requests either makes meanwhile.

## Constraints

- No new dependency. Applications that do not mount the middleware behave as before.
- Counts are kept for each process. Sharing them between processes is out of scope.
- A window starts with a client's first request, and a refused request does not lengthen it.
- The middleware starts no timer, so it never keeps a process alive.
- Which proxies are trusted stays the application's setting. The middleware reads no forwarding header itself.
- The body of a refusal is the plain text "Too Many Requests". Custom bodies, and lists of exempt clients, are out of scope.

## Open questions

None.
`;

const PLAN = `# Plan

## Complexity

L1: one middleware with a counter in memory, and no storage, endpoint or other service.

## Approach

Three small modules. \`lib/limit-options.js\` checks the options and turns the window into milliseconds with the \`duration\`
package, which the project has already. \`lib/window-counter.js\` counts hits in a Map, and takes its clock as an argument so that
tests need not wait. \`lib/rate-limit.js\` joins them and writes the headers, and \`index.js\` exports it.

The interfaces between them:

- \`limitOptions(options)\` gives \`{ limit, windowMs, key, now }\`. \`now\` defaults to \`Date.now\`, and is there for tests.
- \`windowCounter(windowMs, now)\` gives \`{ hit(key), size() }\`. \`hit\` gives \`{ count, leftMs }\`, where the count includes this hit.
- \`rateLimit(options)\` gives the usual \`(req, res, next)\` function. It uses only \`setHeader\`, \`statusCode\` and \`end\` of the
  response, so it works with Node's own server as well as with the framework's.

Every window has the same length, so windows end in the order in which they began. The counter relies on that: it stops dropping
at the first window that has not ended. The modules follow \`lib/max-age.js\`: CommonJS, one exported function a file, and tests
with \`node:test\` in a file of the same name. No existing module changes, apart from the new line in \`index.js\`.

## Decisions

- Decision: Count requests in fixed windows that start at a client's first request
  - Reason: It needs one number and one time for each client, and gives an exact Retry-After.
  - Rejected: A sliding log | it holds a time for every request, so memory grows with the limit
  - Tradeoff: A client can make twice the limit across the edge of two windows.
- Decision: Drop ended windows while counting, with no timer
  - Reason: A Map keeps the order of insertion, so the ended windows are always at its front.
  - Rejected: A sweep with setInterval | it would have to be stopped when the application closes
  - Risk: A flood of distinct keys within one window is not bounded.

## Tasks

1. Add \`limitOptions\` in lib/limit-options.js, with test/limit-options.test.js (R2, R6, AC6, AC8).
   It fills in the defaults, reads a duration, and throws a TypeError that names the option.
2. Add \`windowCounter\` in lib/window-counter.js, with test/window-counter.test.js (R7, AC3, AC7, AC9).
   \`hit(key)\` drops the ended windows, and gives the count and the milliseconds that are left.
3. Add \`rateLimit\` in lib/rate-limit.js, export it from index.js, and add test/rate-limit.test.js (AC1, AC2, AC4, AC5).
   It sets both headers on every response, rounds Retry-After up, and passes an error of \`key\` to \`next\`.
`;

const USE_CASES = `# Use cases

## Main flows

1. A developer mounts \`rateLimit({ limit: 100, window: "1m" })\` before the routes. A client makes 40 requests in a minute. All are
   served, and each response says how many are left.
2. A script makes 101 requests in 20 seconds. The last gets 429 with \`Retry-After: 40\`. It waits that long, and is served again.
3. A developer limits by account with \`key: (req) => req.user\`. A user's phone and laptop then share one count.

## Failures and edge cases

- The window is misspelt as "soon". The application fails as it starts, with a TypeError that names \`window\`.
- \`key\` throws, because the request has no session. The error handler gets the error, and nothing is counted.
- A request comes in the very millisecond in which its window ends. It starts a new window.
- Less than a second of the window is left. \`Retry-After\` is 1, and never 0.
- The process restarts. All counts start again from nothing.
`;

const NON_FUNCTIONAL = `# Non-functional design

## Performance

A request costs one look-up in a Map. Each window is dropped once, so the cost of dropping is constant on average. A client holds
two numbers and its key.

## Security

The default key is \`req.ip\`, so a forged X-Forwarded-For header counts only where the application trusts its proxy. Keys are held
in a Map, where a key such as "__proto__" is harmless. The refusal repeats nothing from the request.

## Reliability

Counting is synchronous, so two requests cannot both take the last place. There is no timer and no I/O. Bad options fail at start.
`;

const E2E_PLAN = `# End-to-end test plan

## Environment

Node 20 or later with the project's dependencies installed. No service and no port: requests are plain objects, and the clock is a
function that the test moves.

## Scenarios

- \`options\` makes the options with their defaults, with a duration, and with each bad value. It checks AC6 and AC8.
- \`counter\` counts across the end of a window, and then with 1,000 clients. It checks AC3, AC7 and AC9.
- \`middleware\` sends requests of two clients up to the limit and beyond, then with a key of its own. It checks AC1, AC2, AC4 and AC5.
- \`existing\` runs the application's own tests, to show that nothing changes without the middleware.
`;

const cases = [
  ["options", "Bad options are refused by name", "limit-options"],
  ["counter", "A window ends, and its memory is released", "window-counter"],
  ["middleware", "Requests beyond the limit get 429 with Retry-After", "rate-limit", "options", "counter"],
  ["existing", "Applications without the middleware behave as before", "app"],
].map(([id, title, file, ...depends_on]) => ({
  id,
  title,
  command: `node --test test/${file}.test.js`,
  scope: "core",
  depends_on,
}));

export const PLANNED = {
  "plan.md": PLAN,
  "use-cases.md": USE_CASES,
  "non-functional-design.md": NON_FUNCTIONAL,
  "e2e-test-plan.md": E2E_PLAN,
  "test-cases.json": `${JSON.stringify({ version: 1, cases }, null, 2)}\n`,
};

export const PR = `# Add a rateLimit middleware

## Summary

Applications can now mount \`rateLimit({ limit, window, key })\`. A client beyond its limit gets 429 with \`Retry-After\`, and every
response says how many requests are left. Bad options throw as the application starts. Counts are kept for each process.

## Decisions

- Fixed windows, over a sliding log, whose memory grows with the limit. A client can make twice the limit across two windows' edge.
- Ended windows are dropped while counting, over a timer that would have to be stopped.

## Testing

Lint and the tests passed, and so did the cases \`options\`, \`counter\`, \`middleware\` and \`existing\`. No test opens a real socket.
`;
