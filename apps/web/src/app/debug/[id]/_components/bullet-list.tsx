import { Text } from "@/components/ui/text.tsx";

export function BulletList({ lines }: { lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <ul className="list-disc space-y-1 pl-4 marker:text-faint">
      {lines.map((line, at) => (
        <li key={at}>
          <Text>{line}</Text>
        </li>
      ))}
    </ul>
  );
}
