import type { WatchedFile } from "./files.ts";
import { readImages } from "./images.ts";
import { type Reference, readImports } from "./imports.ts";
import { packageNames } from "./package-names.ts";
import { readSource, type Source } from "./source.ts";
import { isService, squash } from "./technologies.ts";

export interface NamedReference extends Reference {
  names: string[];
}

/** One side of a watched file. */
export interface Contents {
  text: string;
  references: NamedReference[];
  /** Only code has it. */
  source?: Source;
}

/** A manifest's reader gives no places, so every place where the name stands as a whole is one. */
function dependencies(text: string, names: string[]): Reference[] {
  const normal = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");
  const declared = new Map(names.map((name) => [normal(name), name]));
  const uncommented = text.replace(/(?<!\S)(?:#|\/\/).*/g, (comment) => " ".repeat(comment.length));
  const named = [...uncommented.matchAll(/[\w@][\w./~-]*/g)].flatMap(({ 0: word, index: at }) => {
    // Cargo also writes `[dependencies.name]` and `name.workspace`.
    const key = word.replace(/^.*dependencies\.|\.(?:workspace|version)$/g, "");
    const spec = declared.get(normal(word)) ?? declared.get(normal(key));
    return spec ? { spec, at } : [];
  });
  return [...named, ...servicesInExtras(uncommented)];
}

/** As in `celery[redis]` and `features = ["mysql"]`. Other extras are too often plain words, such as tokio's "time". */
function servicesInExtras(text: string): Reference[] {
  const lists = /(?:\w|(?<![\w-])(?:features|extras) ?= ?)\[([\w\s,"'-]*)\]/g;
  return [...text.matchAll(lists)].flatMap(({ 0: whole, 1: list = "", index }) =>
    [...list.matchAll(/[\w-]+/g)]
      .filter(([spec]) => packageNames(spec).some(isService))
      .map(({ 0: spec, index: at }) => ({ spec, at: index + whole.indexOf("[") + 1 + at })),
  );
}

/** Undefined for a manifest that does not parse, of which nothing is known. */
export function readContents(file: WatchedFile, text: string): Contents | undefined {
  const named = (references: Reference[]): NamedReference[] =>
    references.map((one) => ({ ...one, names: one.isMember ? [squash(one.spec)] : packageNames(one.spec) }));
  if (file.kind !== "manifest") {
    const source = readSource(text, file.language);
    if (file.kind === "images") return { text, references: named(readImages(source)) };
    return { text, source, references: named(readImports(source)) };
  }
  try {
    const names = text.trim() ? file.format.parse(text).map(([name]) => name) : [];
    return { text, references: named(dependencies(text, names)) };
  } catch {
    return undefined;
  }
}
