import { DECISION_GUIDE, type Role } from "@whytrail/engine";

export const RETROSPECT: Role = {
  name: "workflow-retrospect",
  instructions: `A feature's plan has passed its gates. Give the decisions in it that whoever works here next would ask "why?" about, the weightiest first and at most five. Read, and change nothing.

A task, a restated requirement, and how the reviews went are no decisions. Give a reason only where the material states one, and leave out a choice that has none. An empty list is fine.

${DECISION_GUIDE}`,
};
