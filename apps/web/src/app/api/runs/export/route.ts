import { listArtifacts, readRun, readRunFile, renderRun } from "@whytrail/engine";
import { reviewDocument, reviewStatus } from "@whytrail/review";
import { loadKind } from "@whytrail/run-kinds";
import { problemResponse } from "@/lib/json-route.ts";
import { runRoute } from "@/lib/runs/route.ts";

/** A review's document, another run's result as Markdown, its state as JSON while it has no result, or the file that `artifact` names. */
export const GET = runRoute(async ({ home, id, params }) => {
  const artifact = params.get("artifact");
  if (artifact !== null) {
    const text = listArtifacts(home, id).includes(artifact)
      ? await readRunFile(home, id, artifact, loadKind)
      : undefined;
    return text === undefined ? problemResponse("The run has no such file.", 404) : download(artifact, text);
  }
  const run = readRun(home, id);
  const document = run.kind === "review" && reviewDocument(home, reviewStatus(home, id));
  if (document) return download(document.name, document.text);
  const markdown = await renderRun(home, run, loadKind);
  return markdown
    ? download(`${id}.md`, markdown)
    : download(`${id}.json`, `${JSON.stringify(run, null, 2)}\n`);
});

function download(name: string, text: string): Response {
  return new Response(text, {
    headers: {
      "Content-Type": "text/plain; charset=utf-8",
      "Content-Disposition": `attachment; filename="${name}"`,
    },
  });
}
