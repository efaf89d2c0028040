import { CopyButton } from "../ui/copy-button.tsx";

export function StartCapturing({ children }: { children: string }) {
  return (
    <section className="mb-5 flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg border border-accent/25 bg-accent-wash px-4 py-3.5">
      <div className="flex-1 basis-72">
        <h2 className="font-semibold">Start capturing decisions</h2>
        <p className="text-soft">{children}</p>
      </div>
      <p className="flex h-8 items-center gap-3 rounded-md border border-accent/25 bg-surface pr-1 pl-3">
        <code className="text-xs">whytrail init</code>
        <CopyButton label="Copy the command" text="whytrail init" />
      </p>
    </section>
  );
}
