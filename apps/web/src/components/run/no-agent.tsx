import { HOW_TO_CONNECT } from "@whytrail/agents";
import { Plug } from "lucide-react";
import { buttonClass } from "../ui/button.tsx";
import { Link } from "../ui/link.tsx";
import { Empty } from "../ui/states.tsx";

export function NoAgent() {
  return (
    <Empty icon={Plug} title="No agent is connected" hint={HOW_TO_CONNECT}>
      <Link href="/health" className={buttonClass()}>
        See the agents on Health
      </Link>
    </Empty>
  );
}
