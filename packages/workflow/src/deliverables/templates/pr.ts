export const PR = `# {{the title of the pull request}}

<!-- The heading above is the title, and the rest is the body. Replace each {{placeholder}}. -->

## Summary

{{what this changes for users, and why, from the spec}}

## Decisions

<!-- The choices made on this branch, with their reasons. "None" is an answer. -->

- {{what was chosen, over what, and why}}

## Testing

<!-- Only what was really run. test-results.json has the result of each case. -->

{{which checks ran, and what they leave untested}}
`;
