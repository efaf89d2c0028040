import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { root } from "./lib/paths.mjs";

const PAGES = readdirSync(join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const prose = (page) => readFileSync(join(root, page), "utf8").replace(/^```.*?^```/gms, "");

/** As GitHub makes them. */
const anchors = (page) =>
  [...prose(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const links = (page) =>
  [...prose(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    file: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));

const resolves = ({ file, anchor }) =>
  existsSync(join(root, file)) && (anchor === undefined || anchors(file).includes(anchor));

test.each(["README.md", ...PAGES])("the links of %s lead to a file and a heading", (page) => {
  expect(links(page).filter((link) => !resolves(link))).toEqual([]);
});

test("the README links to every page", () => {
  const linked = links("README.md").map(({ file }) => file);
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});
