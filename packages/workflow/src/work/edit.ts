import { pathDigest } from "@whytrail/engine";
import { dirtyPaths, FilesInTheWay } from "@whytrail/workspace";
import type { EditRequest, EditResult } from "../gate.ts";
import { isCode } from "../gates/fix.ts";
import type { ContentDigests } from "../state/judged.ts";
import { documentDigest, openDeliverables } from "./authorship.ts";
import { draftEdit } from "./draft.ts";
import { afterEdit } from "./judged-content.ts";
import { addToWorkRecord, contentDigest, readWorkRecord } from "./record.ts";
import type { WorkScope } from "./scope.ts";
import { whyWeakened } from "./weakened.ts";

interface Applied {
  changed: string[];
  refused?: string;
  judged?: ContentDigests | undefined;
}

/** Runs writing turns side by side, all from the same files. Of two that change one file, the later is refused. */
export async function editCheckout<T>(
  scope: WorkScope,
  name: string,
  edits: readonly EditRequest<T>[],
): Promise<EditResult<T>[]> {
  const { run, copies, judgedContent } = scope;
  if (edits.length === 0) return [];
  const from = await run.step(`${name}/from`, () => copies.take({ lasting: true }), { verbatim: true });
  const drafts = await Promise.all(
    edits.map((edit, at) => scope.slots(() => draftEdit(scope, `${name}/${at}`, from, edit))),
  );
  const edited: EditResult<T>[] = [];
  for (const [at, { turn, tree, dropped }] of drafts.entries()) {
    const { changed, refused, judged } = await run.step(
      `${name}/${at}/apply`,
      () => apply(scope, from, tree),
      {
        verbatim: true,
      },
    );
    if (judgedContent && judged) judgedContent.judged = judged;
    if (dropped.length > 0) run.say(`Dropped what ${turn.agent} did to ${dropped.slice(0, 10).join(", ")}.`);
    if (refused) run.say(`The edit by ${turn.agent} was not kept. ${refused}`);
    edited.push({ turn, changed, dropped, refused });
  }
  return edited;
}

async function apply(scope: WorkScope, from: string, to: string): Promise<Applied> {
  const { run, copies, judgedContent } = scope;
  const changed = (await copies.store.changes(from, to)).map(({ path }) => path);
  if (changed.length === 0) return { changed };
  const refuse = (reason: string): Applied => ({ changed: [], refused: run.redactor.text(reason) });
  const weakened = await whyWeakened(scope, from, to);
  if (weakened) return refuse(weakened);
  const remember = await recorder(scope, changed);
  const before = await judgedContent?.now();
  try {
    await copies.apply(from, to, remember);
    // The digest of the code does not tell of a change of mode.
    scope.changes.clear();
  } catch (error) {
    if (!(error instanceof FilesInTheWay)) throw error;
    const paths = error.paths.slice(0, 10).join(", ");
    return refuse(`Someone else changed ${paths} meanwhile, or it is ignored or cannot be written.`);
  }
  return {
    changed,
    judged: judgedContent && before && afterEdit(judgedContent.judged, before, await judgedContent.now()),
  };
}

/** Asked before the edit, while it can be told whether a file holds a person's uncommitted changes. */
async function recorder({ located, phase }: WorkScope, changed: readonly string[]): Promise<() => void> {
  const known = new Set(readWorkRecord(located).contents);
  const code = changed.filter(isCode);
  const dirty = new Set(code.length > 0 ? await dirtyPaths(located.repo) : []);
  const own = code.filter((path) => !dirty.has(path) || known.has(contentDigest(located, path)));
  const written = openDeliverables(located, phase).filter((file) =>
    changed.includes(`${located.folder}/${file}`),
  );
  return () =>
    addToWorkRecord(located, {
      documents: written.map((file) => documentDigest(located, file)),
      files: code.map(pathDigest),
      contents: own.map((path) => contentDigest(located, path)),
    });
}
