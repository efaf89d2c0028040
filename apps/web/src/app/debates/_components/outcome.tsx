import { Copy } from "lucide-react";
import { Notice } from "@/components/run/notice.tsx";

export function SingleAgent({ agent }: { agent: string }) {
  return (
    <Notice tone="neutral" icon={Copy} title={`${agent} played every role`}>
      Each role had a conversation of its own, but this is not a second model's opinion.
    </Notice>
  );
}
