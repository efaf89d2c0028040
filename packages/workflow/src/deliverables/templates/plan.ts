export const PLAN = `# Plan

<!-- Say how the spec will be met. Replace each {{placeholder}}. Comments are ignored, and may stay. -->

## Complexity

<!-- L2 means any of: new domain concepts, new storage, a flow across services, many endpoints, or hard
     non-functional needs. All else is L1. An L2 plan also gets a review of its business logic. -->

{{L1 or L2}}: {{why}}

## Approach

<!-- The design in a few sentences, and the options that you rejected, with the reason. -->

{{the parts that change, and how they fit together}}

## Decisions

<!-- Once the plan is approved, these are recorded with the commit as they stand here. Keep the labels, and
     repeat the last three or leave them out. "None" is an answer. -->

- Decision: {{what was chosen}}
  - Reason: {{why it was chosen}}
  - Rejected: {{another option}} | {{why not}}
  - Tradeoff: {{a cost that was accepted}}
  - Risk: {{what may still go wrong}}

## Tasks

<!-- One item a task, in the order of the work. Keep each small enough to finish and test alone.
     Indent its details below it. -->

1. {{what to change, in which files, and which acceptance criteria that meets}}
`;
