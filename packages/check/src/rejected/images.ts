import type { Reference } from "./imports.ts";
import type { Source } from "./source.ts";

const IMAGE = /^[ \t-]*image: +["']?(?:\$\{\w+:?-)?([^\s"']+)|^FROM (?:--\S+ )?(\S+)/gm;

/** The services of a compose file that are built here. The image says better what any other one is. */
function builtServices(text: string): Reference[] {
  const services = /^services:.*\n((?:(?:[ \t].*)?\r?\n|[ \t].*$)*)/m.exec(text);
  const body = services?.[1] ?? "";
  const indent = /^ +(?=\S)/m.exec(body)?.[0];
  if (!services || !indent) return [];
  const start = services.index + services[0].length - body.length;
  const heads = [...body.matchAll(new RegExp(`^${indent}([\\w.-]+):`, "gm"))];
  return heads.flatMap(({ 1: spec = "", index }, at) =>
    body.slice(index, heads[at + 1]?.index).includes("image:") ? [] : { spec, at: start + index },
  );
}

/** The images and services of a compose file, a Kubernetes or CI file, or a Dockerfile. */
export function readImages({ uncommented }: Source): Reference[] {
  const images = [...uncommented.matchAll(IMAGE)].flatMap(({ 1: image, 2: base, index: at }) => {
    const [name = "", tag = ""] = ((image ?? base ?? "").split("/").at(-1) ?? "").split(/[:@}]/);
    // What the project itself is built on is a choice. What another service's image is built on is not.
    const specs = base && tag.includes("alpine") ? [name, "alpine"] : [name];
    return specs.map((spec) => ({ spec, at }));
  });
  return [...images, ...builtServices(uncommented)];
}
