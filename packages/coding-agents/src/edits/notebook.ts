import { fieldsOf } from "../fields.ts";

/** A Jupyter notebook after Claude Code's NotebookEdit, laid out as Jupyter writes it. */
export function editedNotebook(before: string | null, input: Record<string, unknown>): string | undefined {
  const notebook = parsed(before ?? "");
  const { cells } = notebook;
  if (!Array.isArray(cells)) return undefined;
  const { cell_id, new_source, edit_mode, cell_type } = input;
  const at = cells.findIndex((cell, place) => [fieldsOf(cell).id, `cell-${place}`].includes(cell_id));
  const source = typeof new_source === "string" ? new_source.split(/(?<=\n)/) : [];
  if (edit_mode === "insert") cells.splice(at + 1, 0, { cell_type, source });
  else if (at < 0) return undefined;
  else if (edit_mode === "delete") cells.splice(at, 1);
  else cells[at] = { ...fieldsOf(cells[at]), source };
  return `${JSON.stringify(notebook, null, 1)}\n`;
}

function parsed(json: string): Record<string, unknown> {
  try {
    return fieldsOf(JSON.parse(json));
  } catch {
    return {};
  }
}
