export const NON_FUNCTIONAL_DESIGN = `# Non-functional design

<!-- Replace each {{placeholder}}. Where a heading does not apply, say why in a sentence. Add any that you need. -->

## Performance

{{how much data, how fast, and how the design gets there}}

## Security

{{who may do this, which input is untrusted, and what is secret}}

## Reliability

{{what happens when it fails half way, and how anyone would notice}}
`;
