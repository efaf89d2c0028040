import type { TabMemory } from "./tab-memory.tsx";

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const fieldsOf = (within: Element): Field[] => [
  ...within.querySelectorAll<Field>("input[name]:not([type=hidden]), textarea[name], select[name]"),
];

const isCheckbox = (field: Field): field is HTMLInputElement => field.type === "checkbox";

const read = (field: Field): string => (isCheckbox(field) ? String(field.checked) : field.value);

function write(field: Field, value: string): void {
  if (isCheckbox(field)) field.checked = value === "true";
  else if (!("options" in field) || [...field.options].some((option) => option.value === value))
    field.value = value;
}

function initial(field: Field): string {
  if ("options" in field) {
    const options = [...field.options];
    return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
  }
  return isCheckbox(field) ? String(field.defaultChecked) : field.defaultValue;
}

const isEdited = (field: Field): boolean => read(field) !== initial(field);

/** The initial value is part of it, so that an edit of one text never replaces another text. */
const nameOf = (field: Field): string =>
  JSON.stringify([field.closest("fieldset")?.name, field.name, initial(field)]);

export const hasEdits = (within: Element): boolean => fieldsOf(within).some(isEdited);

export function saveDraft(form: HTMLFormElement, memory: TabMemory): void {
  for (const field of fieldsOf(form)) memory.set(nameOf(field), isEdited(field) ? read(field) : undefined);
}

export function restoreDraft(form: HTMLFormElement, memory: TabMemory): void {
  for (const field of fieldsOf(form)) {
    const saved = memory.get(nameOf(field));
    // An edited field was typed in before the scripts ran, which is later than the draft.
    if (saved === undefined || isEdited(field)) continue;
    write(field, saved);
    field.closest("details")?.setAttribute("open", "");
  }
  saveDraft(form, memory);
}

/**
 * Call it as a form is sent, and what it returns once that has succeeded. That empties the fields that were sent, but
 * not those of the form's other tabs, nor one that was typed in since.
 */
export function clearerOfSent(form: HTMLFormElement, memory: TabMemory): () => void {
  const sent = fieldsOf(form)
    .filter((field) => field.matches(":enabled"))
    .map((field) => ({ field, name: nameOf(field), value: read(field) }));
  return () => {
    for (const { field, name, value } of sent) {
      if (read(field) === value) write(field, initial(field));
      if (memory.get(name) === value) memory.set(name, undefined);
    }
  };
}
