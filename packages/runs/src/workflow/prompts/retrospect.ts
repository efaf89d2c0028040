import type { Role } from "../../prompt/role.ts";

export const RETROSPECT: Role = {
  name: "workflow-retrospect",
  instructions: `A phase of work has passed its gates. Write a short retrospect, which the project's history keeps for whoever works here next. Read, and change nothing.

- summary: two or three sentences on what this phase settled or built, and what the gates sent back.
- lessons: up to five things to keep or to do differently, each tied to something in the material. Advice that would fit any project is no lesson, and an empty list is fine.

Give a reason for a choice only where the material states one. A waived gate did not pass, so never say that it did.`,
};
