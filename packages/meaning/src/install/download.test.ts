import { createHash } from "node:crypto";
import { once } from "node:events";
import { closeSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { dirname } from "node:path";
import { createSandbox } from "@whytrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_MODEL, installModel, knownModel, modelPath } from "../index.ts";
import { download } from "./download.ts";
import { readPart } from "./source.ts";

const BODY = Buffer.from("weights ".repeat(1000));
const sha256 = createHash("sha256").update(BODY).digest("hex");
const MODEL = { name: "maker/model", revision: "abc", files: [{ path: "w", bytes: BODY.length, sha256 }] };

async function hub(answer) {
  const requests = [];
  const server = createServer((request, response) => answer(response, requests.push(request)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const sandbox = createSandbox();
  const variables = {
    HF_ENDPOINT: `http://127.0.0.1:${server.address().port}/mirror/`,
    HF_HUB_DOWNLOAD_TIMEOUT: "60",
    HF_TOKEN: "not-to-be-sent",
    no_proxy: "*",
  };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
    sandbox.remove();
  });
  return { requests, dir: sandbox.dir, env: { ...sandbox.env, ...variables } };
}

test("a broken download is resumed, with no token sent and no file left", async () => {
  const { requests, dir } = await hub((response, count) => {
    if (count === 1) response.write(BODY.subarray(0, 100), () => setTimeout(() => response.destroy(), 200));
    else if (requests[1].headers.range) response.writeHead(206).end(BODY.subarray(100));
  });
  const before = readdirSync(dir);
  const reports = [];
  const [file] = await download(MODEL, dir, (done) => reports.push(done));
  expect(readPart(file)).toEqual(BODY);
  closeSync(file.descriptor);
  expect([reports[0], reports.at(-1)]).toEqual([0, BODY.length]);
  expect(requests.map(({ url, headers }) => [url, headers.range, headers.authorization])).toEqual([
    ["/mirror/maker/model/resolve/abc/w", undefined, undefined],
    ["/mirror/maker/model/resolve/abc/w", "bytes=100-", undefined],
  ]);
  expect(readdirSync(dir)).toEqual(before);
});

test.each([
  ["unreachable", "it answered 403", (response) => response.writeHead(403).end()],
  ["unreachable", "nothing came for 0.1 s", () => {}, "0.1"],
  ["checksum", "wrong checksum", (response) => response.end("<html>Sign in</html>")],
  ["checksum", "wrong checksum", (response) => response.write(Buffer.concat([BODY, BODY]))],
])("%s: %s", async (fault, reason, answer, timeout = "60") => {
  const { dir } = await hub(answer);
  vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", timeout);
  const message = expect.stringMatching(`${reason}.*--model <folder>.*--model Xenova/all-MiniLM-L6-v2`);
  await expect(download(MODEL, dir, () => {})).rejects.toMatchObject({ fault, message });
});

test("the size is told first, and a stopped install leaves nothing", async () => {
  const stop = new AbortController();
  const { env } = await hub(() => stop.abort());
  const reports = [];
  const onProgress = (progress) => reports.push(progress);
  await expect(installModel(DEFAULT_MODEL, { env, onProgress, signal: stop.signal })).rejects.toMatchObject({
    name: "AbortError",
  });
  expect(reports).toEqual([{ step: "download", done: 0, total: knownModel(DEFAULT_MODEL).bytes }]);
  expect(readdirSync(dirname(modelPath(DEFAULT_MODEL, env)))).toEqual([]);
});
