interface Props<Name> {
  label: string;
  names: readonly Name[];
  chosen: Name;
  onChoose: (name: Name) => void;
}

export function Switcher<Name extends string>({ label, names, chosen, onChoose }: Props<Name>) {
  return (
    <fieldset className="mr-auto flex w-fit rounded-md bg-muted p-0.5">
      <legend className="sr-only">{label}</legend>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === chosen}
          onClick={() => onChoose(name)}
          className="h-7 whitespace-nowrap rounded-[5px] px-2.5 font-medium text-faint text-xs hover:text-ink aria-pressed:bg-pressed aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
