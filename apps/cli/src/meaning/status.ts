import type { MeaningStatus } from "@whytrail/search";
import { megabytes } from "@whytrail/system/wording";
import { count, formatCount } from "../output.ts";

const KEPT = {
  vectors: "This clone's vectors take",
  models: "The model, which all your repositories share, takes",
};

export function describeMeaning(status: MeaningStatus): string[] {
  const { on, model, download, problem, disk } = status;
  const sizes = disk.map(({ what, path, bytes }) => `${KEPT[what]} ${megabytes(bytes)}: ${path}`);
  if (on) return [`Search by meaning is on, with ${model}.`, problem ?? describeEmbedded(status), ...sizes];
  return [
    `Search by meaning is off. \`whytrail meaning on\` turns it on${download ? `, and downloads ${megabytes(download)} once` : ""}.`,
    ...sizes,
    ...(sizes.length > 0 ? [`Delete ${sizes.length > 1 ? "them" : "it"} to free the disk.`] : []),
  ];
}

function describeEmbedded({ entries, embedded, working }: MeaningStatus): string {
  const counted = `${formatCount(embedded)} of ${count(entries, "entry", "entries")} embedded.`;
  if (embedded >= entries) return `${counted} New commits follow by themselves.`;
  return `${counted} The rest ${working ? "are being embedded" : "follow after the next search"}, and are found by their words meanwhile.`;
}
