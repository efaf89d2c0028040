// These run the threads that `node scripts/bundle.mjs` builds.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createSandbox } from "@whytrail/testing";
import { smallModel } from "@whytrail/testing/model";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { writeTinyModel } from "./fixtures/tiny-model.ts";
import { installedModel, installModel, modelPath, openModel, SMALL_MODEL } from "./index.ts";
import { ModelFile, nth } from "./model-file.ts";

const sandbox = createSandbox();
afterAll(() => sandbox.remove());
const { env } = sandbox;

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
async function embed(id, ...texts) {
  const model = openModel(id, env);
  return await model.embed(texts).finally(model.close);
}

test("the real model puts a question near its answer, whatever else is embedded", async ({ skip }) => {
  await smallModel(skip, env);
  const question = "Why did we stop keeping logins in RAM?";
  const texts = [
    question,
    "Store sessions in Redis, so they survive a restart",
    "Fix the footer's colour",
    question,
  ];
  const [asked, answer, other, again] = await embed(SMALL_MODEL, ...texts);
  expect(installedModel(SMALL_MODEL, env)).toMatchObject({ name: SMALL_MODEL, dimensions: asked.length });
  expect(dot(asked, asked)).toBeCloseTo(1);
  expect(dot(asked, answer)).toBeGreaterThan(dot(asked, other) + 0.2);
  expect(again).toEqual(asked);
});

describe("a folder of safetensors", () => {
  const folder = writeTinyModel(join(sandbox.dir, "tiny"));
  const files = readdirSync(folder, { recursive: true });
  // From the same weights in float32, with the Python builds of tokenizers and ONNX Runtime.
  const EXPECTED = {
    "why caches?": "56 328 245 -149 -251 69 208 327 -255 70 -425 250 -412 -295 136 13",
    "为什么缓存🎉🎉": "68 256 339 -228 -200 165 105 359 -306 167 -335 250 -416 -293 -7 0",
    ["why ".repeat(2000)]: "9 377 137 194 -307 -141 49 272 -265 4 -303 390 -288 -385 249 -61",
  };
  const texts = Object.keys(EXPECTED);
  let id: string;
  let path: string;
  let whole: Buffer;
  let vectors: Float32Array[];

  beforeAll(async () => {
    ({ id } = await installModel(folder, { env }));
    path = modelPath(id, env);
    whole = readFileSync(path);
    vectors = await embed(id, ...texts);
  });

  test("gives the vectors of the published model, and is left as it was", () => {
    Object.values(EXPECTED).forEach((thousandths, index) => {
      const errors = thousandths.split(" ").map((value, at) => Math.abs(value / 1000 - vectors[index][at]));
      expect(Math.max(...errors)).toBeLessThan(0.01);
    });
    expect(readdirSync(folder, { recursive: true })).toEqual(files);
  });

  test("a query uses the snapshot, and an open model does not keep a process alive", () => {
    const snapshot = () => statSync(join(dirname(path), `${id}.snapshot`)).ino;
    const before = snapshot();
    const script = `import { openModel } from "${new URL("open-model.ts", import.meta.url)}";
      console.log((await openModel("${id}").embed(["why"]))[0].length);`;
    const args = ["--import", "tsx", "--input-type=module", "-e", script];
    expect(execFileSync(process.execPath, args, { env, encoding: "utf8", timeout: 60_000 })).toBe("16\n");
    expect(snapshot()).toBe(before);
  });

  const flip = (bytes, at) => Buffer.from(bytes).fill(~bytes[at], at, at + 1);
  const rowOfWhy = () => {
    const file = new ModelFile(path);
    const [start] = nth(file.manifest().rows.first, 5);
    file.close();
    return start;
  };

  test.each([
    ["missing", "deleted", () => rmSync(path)],
    ["damaged", "emptied", () => writeFileSync(path, "")],
    ["damaged", "cut short", () => writeFileSync(path, whole.subarray(0, -100))],
    ["damaged", "zeroed", () => writeFileSync(path, Buffer.alloc(whole.length))],
    ["damaged", "changed in its vocabulary", () => writeFileSync(path, flip(whole, 10))],
    ["damaged", "changed in a token's row", () => writeFileSync(path, flip(whole, rowOfWhy()))],
  ])("is %s when %s", async (fault, _, damage) => {
    const { mtime } = statSync(path);
    damage();
    // A failing disk leaves the time as it was.
    if (fault === "damaged") utimesSync(path, mtime, mtime);
    await expect(embed(id, "why")).rejects.toMatchObject({ fault, message: expect.stringContaining(fault) });
    writeFileSync(path, whole);
    utimesSync(path, mtime, mtime);
  });

  test("installing again mends the model, and a damaged snapshot is made anew", async () => {
    const snapshot = join(dirname(path), `${id}.snapshot`);
    const saved = readFileSync(snapshot);
    writeFileSync(snapshot, flip(saved, saved.length - 100_000));
    expect(await embed(id, ...texts)).toEqual(vectors);
    expect(readFileSync(snapshot).equals(flip(saved, saved.length - 100_000))).toBe(false);

    writeFileSync(path, flip(whole, rowOfWhy()));
    await installModel(folder, { env });
    expect(readFileSync(path).equals(whole)).toBe(true);
    expect(readdirSync(dirname(path)).filter((name) => name.endsWith(".draft"))).toEqual([]);
  });
});
