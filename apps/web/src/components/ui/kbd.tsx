export function Kbd({ children }: { children: string }) {
  return (
    <kbd
      aria-hidden
      className="inline-flex h-5 min-w-5 items-center justify-center whitespace-nowrap rounded border bg-surface px-1 font-normal font-sans text-[11px] text-faint max-md:hidden"
    >
      {children}
    </kbd>
  );
}
