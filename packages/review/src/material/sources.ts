const OUTLINE_LINES = 200;
const MOST_OPTIONS = 8;

/** The files that a text names, in its order: by path, by a path's end as in a stack trace, or by a unique name. */
export function filesNamedIn(text: string, files: readonly string[]): string[] {
  const known = new Set(files);
  const byName = new Map<string, string[]>();
  for (const path of files) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    byName.set(name, [...(byName.get(name) ?? []).slice(0, 50), path]);
  }
  const words = text.match(/[\w@./\\-]+/g) ?? [];
  const found = words.flatMap((word) => {
    const path = word.replaceAll("\\", "/").replace(/\.$/, "");
    if (known.has(path)) return [path];
    const alike = (byName.get(path.slice(path.lastIndexOf("/") + 1)) ?? []).filter(
      (file) => path.includes(".") && (path.endsWith(`/${file}`) || file.endsWith(`/${path}`)),
    );
    return alike.length === 1 && !path.includes("node_modules/") ? alike : [];
  });
  return [...new Set(found)];
}

const MOST_LOGS = 3;
const MOST_NAMES = 5;

/** Logs that the topic names, which git may ignore, then those among the project's files. */
export function logsFor(topic: string, files: readonly string[]): string[] {
  const paths = [...(topic.match(/[\w@./-]+/g) ?? []).map((word) => word.replace(/\.$/, "")), ...files];
  return [...new Set(paths.filter((path) => /\w\.log$/.test(path)))].slice(0, MOST_LOGS);
}

/** Words that can only be names in code: camelCase and snake_case. */
export function identifiersIn(topic: string): string[] {
  const names = (topic.match(/\w+/g) ?? []).filter(
    (word) => word.length > 5 && /[a-z][A-Z]|[a-z]_[a-z]/.test(word),
  );
  return [...new Set(names)].filter((name) => !/(Error|Exception)$/.test(name)).slice(0, MOST_NAMES);
}

/** Every path of a small project. Of a large one, its folders to the depth that fits. */
export function outlineFiles(files: readonly string[]): string {
  let lines = [...files].sort();
  for (let depth = 4; lines.length > OUTLINE_LINES && depth > 0; depth--) {
    const counts = new Map<string, number>();
    for (const path of files) {
      const folder = path.split("/").slice(0, -1).slice(0, depth).join("/") || ".";
      counts.set(folder, (counts.get(folder) ?? 0) + 1);
    }
    lines = [...counts].map(([folder, count]) => `${folder}/ (${count})`).sort();
  }
  const rest = lines.length - OUTLINE_LINES;
  return [...lines.slice(0, OUTLINE_LINES), ...(rest > 0 ? [`[Cut: ${rest} more.]`] : [])].join("\n");
}

const DOCS = [
  /^readme(\.\w+)?$/i,
  /(architecture|design|架构|设计)[^/]*\.(md|rst|txt)$/i,
  /^docs?\/.*\.(md|rst)$/i,
];

/** The likeliest to describe the design come first. */
export function docsAmong(files: readonly string[]): string[] {
  return [...new Set(DOCS.flatMap((pattern) => files.filter((path) => pattern.test(path))))];
}

/** The items of a list, or the sides of "A or B". */
export function optionsIn(topic: string): string[] {
  const listed = [...topic.matchAll(/^[ \t]*(?:[-*]|\d+[.)、])[ \t]*(\S.*)/gm)].map(
    (match) => match[1] ?? "",
  );
  const sides = (topic.split("\n")[0] ?? "").split(/\b(?:vs\b\.?|versus\b|or\b)|还是|或者/i);
  const options = (listed.length > 1 ? listed : sides).map((side) => side.trim().replace(/[?？。]$/, ""));
  return options.length > 1 ? options.filter(Boolean).slice(0, MOST_OPTIONS) : [];
}
