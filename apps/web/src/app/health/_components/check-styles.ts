import { CircleCheck, CircleX, TriangleAlert } from "lucide-react";

export const CHECK_STYLES = {
  ok: { icon: CircleCheck, label: "Passed", ink: "text-good", wash: "border-good/25 bg-good-wash" },
  warn: { icon: TriangleAlert, label: "Needs a look", ink: "text-warn", wash: "border-warn/25 bg-warn-wash" },
  fail: { icon: CircleX, label: "Failed", ink: "text-bad", wash: "border-bad/30 bg-bad-wash" },
};
