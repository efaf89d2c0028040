// A small web framework whose tests need an ignored node_modules, and the rate limiter that is added to it.

const TEST_HEAD = `const assert = require("node:assert/strict");
const { test } = require("node:test");
`;

export const PROJECT = {
  ".gitignore": "node_modules\n",
  "package.json": JSON.stringify({ name: "web", version: "1.0.0", dependencies: { duration: "1.0.0" } }),
  "node_modules/duration/index.js": `const UNITS = { s: 1000, m: 60000, h: 3600000 };
module.exports = (text) => parseFloat(text) * UNITS[text.at(-1)];
`,
  "index.js": `exports.maxAge = require("./lib/max-age");\n`,
  "lib/max-age.js": `const duration = require("duration");
module.exports = (text) => "max-age=" + duration(text) / 1000;
`,
  "test/app.test.js": `${TEST_HEAD}const { maxAge } = require("..");
for (let n = 1; n <= 300; n++)
  test("a response may be cached for " + n + " seconds", () => assert.equal(maxAge(n + "s"), "max-age=" + n));
`,
};

export const COMMANDS = { test: "node --test", lint: "ls lib/*.js | xargs -n 1 node --check" };

const OPTIONS = {
  "lib/limit-options.js": `const duration = require("duration");

/** Fills in the defaults, and throws a TypeError that names a bad option. */
module.exports = function limitOptions(options = {}) {
  const { limit = 60, window = "1m", key = (req) => req.ip, now = Date.now } = options;
  if (!Number.isInteger(limit) || limit < 1) {
    throw new TypeError("limit must be a whole number above 0");
  }
  const windowMs = typeof window === "string" ? duration(window) : window;
  if (!Number.isFinite(windowMs) || windowMs <= 0) {
    throw new TypeError('window must be milliseconds above 0, or a duration such as "30s"');
  }
  if (typeof key !== "function") {
    throw new TypeError("key must be a function");
  }
  return { limit, windowMs, key, now };
};
`,
  "test/limit-options.test.js": `${TEST_HEAD}const limitOptions = require("../lib/limit-options");

test("the defaults are 60 requests a minute, and a duration is read", () => {
  const { limit, windowMs } = limitOptions();
  assert.deepEqual([limit, windowMs, limitOptions({ window: "30s" }).windowMs], [60, 60000, 30000]);
});

test("a bad option is refused by name", () => {
  const bad = { limit: [0, 1.5, "5"], window: [0, "soon"], key: ["ip"] };
  for (const [name, values] of Object.entries(bad)) {
    for (const value of values) assert.throws(() => limitOptions({ [name]: value }), new RegExp(name));
  }
});
`,
};

const COUNTER = {
  "lib/window-counter.js": `/** Counts hits by key. A Map keeps the order of insertion, so ended windows are at its front. */
module.exports = function windowCounter(windowMs, now) {
  const windows = new Map();
  return {
    size: () => windows.size,
    hit(key) {
      const time = now();
      for (const [other, { end }] of windows) {
        if (end > time) break;
        windows.delete(other);
      }
      if (!windows.has(key)) windows.set(key, { count: 0, end: time + windowMs });
      const window = windows.get(key);
      window.count += 1;
      return { count: window.count, leftMs: window.end - time };
    },
  };
};
`,
  "test/window-counter.test.js": `${TEST_HEAD}const windowCounter = require("../lib/window-counter");

test("a window ends, and its memory is released", () => {
  let time = 0;
  const counter = windowCounter(10000, () => time);
  for (let client = 0; client < 1000; client++) counter.hit(client);
  assert.deepEqual(counter.hit(0), { count: 2, leftMs: 10000 });
  time = 10000;
  assert.deepEqual(counter.hit(0), { count: 1, leftMs: 10000 });
  assert.equal(counter.size(), 1);
});

test("each client's window starts with its own first request, and no hit lengthens it", () => {
  let time = 0;
  const counter = windowCounter(10000, () => time);
  counter.hit("early");
  time = 4000;
  assert.deepEqual(counter.hit("late"), { count: 1, leftMs: 10000 });
  assert.deepEqual(counter.hit("early"), { count: 2, leftMs: 6000 });
  time = 12000;
  assert.deepEqual(counter.hit("late"), { count: 2, leftMs: 2000 });
  assert.deepEqual(counter.hit("early"), { count: 1, leftMs: 10000 });
  assert.equal(counter.size(), 2);
});
`,
};

const RATE_LIMIT = `const limitOptions = require("./limit-options");
const windowCounter = require("./window-counter");

/** Lets each client make at most \`limit\` requests in a window, and answers 429 beyond that. */
module.exports = function rateLimit(options) {
  const { limit, windowMs, key, now } = limitOptions(options);
  const counter = windowCounter(windowMs, now);
  return function limitRate(req, res, next) {
    let client;
    try {
      client = key(req);
    } catch (error) {
      return next(error);
    }
    const { count, leftMs } = counter.hit(client);
    res.setHeader("RateLimit-Limit", limit);
    res.setHeader("RateLimit-Remaining", limit - count);
    if (count <= limit) return next();
    res.statusCode = 429;
    res.setHeader("Retry-After", Math.ceil(leftMs / 1000));
    res.end("Too Many Requests");
  };
};
`;

const MIDDLEWARE = {
  "index.js": `${PROJECT["index.js"]}exports.rateLimit = require("./lib/rate-limit");\n`,
  "lib/rate-limit.js": RATE_LIMIT,
  "test/rate-limit.test.js": `${TEST_HEAD}const { rateLimit } = require("..");

function send(middleware, req) {
  const res = { statusCode: 200, headers: {}, end() {} };
  res.setHeader = (name, value) => Object.assign(res.headers, { [name]: value });
  middleware(req, res, (error) => Object.assign(res, { reached: !error, error }));
  return res;
}

test("a client beyond the limit is refused, and another is not", () => {
  let time = 0;
  const limited = rateLimit({ limit: 2, window: "10s", now: () => time });
  assert.equal(send(limited, { ip: "a" }).headers["RateLimit-Remaining"], 1);
  assert.equal(send(limited, { ip: "a" }).headers["RateLimit-Remaining"], 0);
  time = 1500;
  const { statusCode, headers, reached } = send(limited, { ip: "a" });
  assert.deepEqual([statusCode, headers["Retry-After"], reached], [429, 9, undefined]);
  assert.equal(send(limited, { ip: "b" }).reached, true);
});

test("a key joins addresses, and its error goes to next", () => {
  const limited = rateLimit({ limit: 1, key: (req) => req.user.id });
  send(limited, { ip: "a", user: { id: 1 } });
  assert.equal(send(limited, { ip: "b", user: { id: 1 } }).statusCode, 429);
  assert.ok(send(limited, { ip: "c" }).error instanceof TypeError);
});
`,
};

export const TASKS: Record<string, string>[] = [OPTIONS, COUNTER, MIDDLEWARE];
export const FAULT = {
  text: "RateLimit-Remaining is limit - count, so a refused request reports -1, -2 and so on. R4 has it say how many requests are left, and clients that parse it as unsigned will fail. Clamp it at 0.",
  file: "lib/rate-limit.js",
};
export const FIX = { [FAULT.file]: RATE_LIMIT.replace("limit - count", "Math.max(0, limit - count)") };
