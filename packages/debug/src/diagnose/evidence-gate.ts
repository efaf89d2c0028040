import type { DebugContext } from "../context.ts";
import { checkEvidence, pathInTree } from "../judge-results/evidence.ts";
import type { ChainEvidence, DiagnosisReply } from "../prompts/replies.ts";
import type { Diagnosis } from "../record/schema.ts";

/** Looks each link's evidence up in the tree that was investigated, which no agent can have edited. */
export function checkChainEvidence(
  debugging: DebugContext,
  name: string,
  chain: DiagnosisReply["chain"],
): Promise<Diagnosis["chain"]> {
  return debugging.run.step(name, () =>
    Promise.all(
      chain.map(async (link) => ({ ...link, problem: await whyUnsupported(debugging, link.evidence) })),
    ),
  );
}

async function whyUnsupported(
  { workspace, outputs }: DebugContext,
  { path, line, output, quote }: ChainEvidence,
): Promise<string | undefined> {
  if (path) {
    const inTree = pathInTree(path);
    const text = inTree && (await workspace.read(workspace.start.tree, inTree));
    const verdict = checkEvidence(
      { source: "file", file: path, line, quote },
      { read: () => text, outputs: [] },
    );
    return verdict.reason;
  }
  const name = output?.replace(/^output /, "") ?? "";
  const text = Object.hasOwn(outputs, name) ? outputs[name] : undefined;
  if (text === undefined)
    return `No output is named "${name}". There are: ${Object.keys(outputs).join(", ")}.`;
  // Leave the command line out: a model may have written it, and could then quote itself as evidence.
  const printed = text.startsWith("$ ") && name !== "report" ? text.slice(text.indexOf("\n")) : text;
  const verdict = checkEvidence({ source: "output", quote }, { read: () => undefined, outputs: [printed] });
  return verdict.ok ? undefined : `The output "${name}" does not show it. ${verdict.reason}`;
}
