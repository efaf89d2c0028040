export const SPEC = `# Spec

<!-- Say what is to be built, and leave the how to the plan. Replace each {{placeholder}}.
     Comments like this one are ignored, and may stay. -->

## Requirements

<!-- One a line: who can do what. Such as "A clerk can take a percentage off a cart." -->

- R1: {{what someone can do once this is built}}

## Acceptance criteria

<!-- Each can be checked with a yes or a no. Give real values, and cover a failure too.
     Such as "Given a cart of 1000 cents, when 10% is taken off, then 900 is due." -->

- AC1: {{a situation, an action, and the exact result}}

## Constraints

<!-- What must not change, limits to keep, and what is out of scope. "None" is an answer. -->

- {{a limit that the work must keep}}

## Open questions

<!-- The gate fails while one is listed. Move its answer into a section above. -->

None.
`;
