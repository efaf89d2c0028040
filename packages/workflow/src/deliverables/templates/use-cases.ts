export const USE_CASES = `# Use cases

<!-- Walk through the feature as its users will. Replace each {{placeholder}}. -->

## Main flows

<!-- Such as "A clerk gives 10% off a cart of 1000 cents, and the customer pays 900." -->

1. {{who starts it, what they do, and what they get}}

## Failures and edge cases

<!-- Bad input, nothing there yet, two at once, a service that is down. -->

- {{what goes wrong, and what the user sees then}}
`;
