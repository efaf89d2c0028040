import { expect, onTestFinished, test, vi } from "vitest";
import { withoutHomePaths } from "./home-paths.ts";

test.each([
  ["in /home/ann/.config/a.json.", "in ~/.config/a.json."],
  ["It is /Users/ann.lee.", "It is ~."],
  ["`/Users/Ann Lee/notes`", "`~/notes`"],
  ["/home/ann is not writable", "~ is not writable"],
  ["/home/ann and src/a.ts", "~ and src/a.ts"],
  ["在/Users/小明/项目里", "在~/项目里"],
  ["/root/.ssh and /var/root/a", "~/.ssh and ~/a"],
  ["/var/home/ann/a /usr/home/ann/a /export/home/ann/a", "~/a ~/a ~/a"],
  ["/net/disk7/home/ann/a", "~/a"],
  ["/System/Volumes/Data/Users/ann/a", "~/a"],
  [String.raw`C:\Users\Ann Lee\AppData`, String.raw`~\AppData`],
  [String.raw`"c:\\users\\ann\\a"`, String.raw`"~\\a"`],
  ["D:/Users/ann/a /c/Users/ann/a /mnt/c/Users/ann/a /cygdrive/c/Users/ann/a", "~/a ~/a ~/a ~/a"],
  [String.raw`\\wsl$\Ubuntu\home\ann\a`, String.raw`~\a`],
  ["file:///Users/ann/a file:///C:/Users/ann/a file:///c%3A/Users/Ann%20Lee/a", "~/a ~/a ~/a"],
  ["vscode://file/Users/ann/a", "~/a"],
  ["PATH=/home/ann/bin:/home/bob/bin cc -I/home/ann/include", "PATH=~/bin:~/bin cc -I~/include"],
  ["~ann/bin", "~/bin"],
  ["/Users/ann/.claude/projects/-Users-ann-lee-shop/1.jsonl", "~/.claude/projects/<project>/1.jsonl"],
  ["/tmp/claude/-home-ann-shop/a and C--Users-ann-shop", "/tmp/claude/<project>/a and <project>"],
  ["~/.cursor/projects/Users-ann-shop/a", "~/.cursor/projects/<project>/a"],
  ["?dir=%2FUsers%2Fann%2Fa", "?dir=~%2Fa"],
])("%s", (text, expected) => {
  expect(withoutHomePaths(text)).toBe(expected);
});

test.each([
  "GET /users/42 and /api/users/42",
  "src/home/page.tsx and ./home/a",
  "https://example.com/home/about",
  "--home-dir, --root-dir and my-home-page",
  "/rooted /root.go",
  "~5ms/call",
])("%s stays", (text) => {
  expect(withoutHomePaths(text)).toBe(text);
});

test.each([
  ["/home/ann/shop", "`/home/ann/shop/src/a.ts:3` in /home/ann/shop.", "`src/a.ts:3` in .."],
  ["/home/ann/shop", "file:///home/ann/shop/a /home/ann/shop-old/a", "a ~/shop-old/a"],
  ["C:/Users/ann/shop", String.raw`C:\Users\ann\shop\src\a.ts`, String.raw`src\a.ts`],
  ["/app", "/app/a.ts src/app/a.ts app/a.ts", "a.ts src/app/a.ts app/a.ts"],
])("a path in %s becomes relative", (root, text, expected) => {
  expect(withoutHomePaths(text, root)).toBe(expected);
});

test("a home in an unusual place is taken out too", () => {
  vi.stubEnv("HOME", "/data/ann");
  onTestFinished(() => vi.unstubAllEnvs());
  const text = "/data/ann/shop/a.ts, /data/ann/.npmrc, /data/anna, /tmp/-data-ann-shop/a and /data/ann.";
  expect(withoutHomePaths(text, "/data/ann/shop")).toBe(
    "a.ts, ~/.npmrc, /data/anna, /tmp/<project>/a and ~.",
  );
});
