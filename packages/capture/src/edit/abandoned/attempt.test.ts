import { expect, it } from "vitest";
import { readAttempt } from "./attempt.ts";

it.each([
  ["Tried Redis for sessions, but it was slower", "Redis for sessions", "it was slower"],
  ["We tried using worker threads: startup doubled", "worker threads", "startup doubled"],
  ["Abandoned: Redis | a second server", "Redis", "a second server"],
  ["Use Redis instead of Postgres.", "Redis", ""],
  ["Tried replacing moment with dayjs because zones broke", "dayjs", "zones broke"],
  ["Switching to socket.io", "socket.io", ""],
])("reads %s", (text, option, reason) => {
  expect(readAttempt(text)).toMatchObject({ option, reason });
});
