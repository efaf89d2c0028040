import { Disclosure } from "../ui/disclosure.tsx";

const SHOWN = 20_000;

/** The topic in full, folded. Nothing is drawn when the page's title already shows all of it. */
export function WholeTopic({
  topic,
  title,
  label = "The whole topic",
}: {
  topic: string;
  title: string;
  label?: string;
}) {
  if (topic === title) return null;
  return (
    <Disclosure title={label}>
      <p className="whitespace-pre-wrap rounded-lg border bg-sunken p-4">
        {topic.slice(0, SHOWN)}
        {topic.length > SHOWN && "…"}
      </p>
    </Disclosure>
  );
}
