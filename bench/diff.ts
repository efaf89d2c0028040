// What reading a diff costs a fresh process, in Node starts and in memory: npm run bench -- diff
// Needs GNU time, whose figure is that of the largest process, be it Node or git.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createRepo } from "@whytrail/testing";
import { buildSync } from "esbuild";

interface Timing {
  nodeStart: number;
  read: number;
  extract: number;
  megabytes: number;
}

const REASON = "// Retry twice because the proxy drops the first call.\n";
const source = (n: number): string =>
  `export function step${n}(input) {\n${`  run(input, ${n});\n`.repeat(40)}}\n`;
const edited = `${source(0)}step0(1);\n`;

const COMMITS: [name: string, runs: number, files: () => Record<string, string>][] = [
  ["one changed line", 15, () => ({ "a.ts": edited })],
  ["a reason and an export", 15, () => ({ "a.ts": edited + REASON + source(1) })],
  ["a dependency", 15, () => ({ "package.json": '{ "dependencies": { "zod": "^4.0.0" } }\n' })],
  [
    "10,000 new files",
    3,
    () =>
      Object.fromEntries(
        Array.from({ length: 10_000 }, (_, n) => [`src/${n % 100}/${n}.ts`, REASON + source(n)]),
      ),
  ],
  [
    "a 200 MB text file",
    3,
    () => ({ "dump.sql": "insert into t values (1, 'a text');\n".repeat(5_600_000), "z.ts": REASON }),
  ],
];

const repo = createRepo();
try {
  const probe = join(repo.sandbox.dir, "probe.cjs");
  const entry = fileURLToPath(new URL("diff-probe.ts", import.meta.url));
  buildSync({ entryPoints: [entry], bundle: true, minify: true, platform: "node", outfile: probe });
  repo.commit("start", { "a.ts": source(0) });
  const rows = COMMITS.map(([name, runs, files]) => {
    repo.write(files());
    repo.git("add", "--all");
    const commit = repo.commit(name);
    const timings = Array.from({ length: runs }, (): Timing => {
      const { stdout, stderr } = repo.run("/usr/bin/time", [
        "-f",
        "%M",
        process.execPath,
        probe,
        repo.dir,
        commit,
      ]);
      return { ...JSON.parse(stdout), megabytes: Number(stderr) / 1024 };
    });
    const median = (key: keyof Timing): number =>
      timings.map((timing) => timing[key]).sort((a, b) => a - b)[runs >> 1] as number;
    const inStarts = (key: keyof Timing): string =>
      `${(median(key) / median("nodeStart")).toFixed(2)} (${median(key).toFixed(1)} ms)`;
    return {
      commit: name,
      read: inStarts("read"),
      extract: inStarts("extract"),
      MB: Math.round(median("megabytes")),
    };
  });
  console.table(rows);
} finally {
  repo.sandbox.remove();
}
