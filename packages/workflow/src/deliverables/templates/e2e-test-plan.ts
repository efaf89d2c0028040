export const E2E_TEST_PLAN = `# End-to-end test plan

<!-- How the finished feature will be shown to work. Replace each {{placeholder}}. -->

## Environment

{{the programs, services and data that the cases need}}

## Scenarios

<!-- Cover every acceptance criterion. Each scenario becomes a case in test-cases.json, where:
     - "command" runs in the project's root, and exits with 0 when the case passes;
     - "scope" is "core" or "noncore", and all core cases must pass before the others start;
     - "depends_on" lists the ids of the cases that must pass first. -->

- {{the id of a case, what it does, and which acceptance criteria it checks}}
`;
