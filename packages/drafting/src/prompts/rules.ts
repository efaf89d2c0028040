export const INFERENCE_RULES = `List the design decisions and the fixed bugs that the diff shows. Most commits have none or one.
A decision is a choice between ways of doing something, not a description of an edit.
Give a reason, a rejected option or a root cause only where the material shows it. Otherwise leave it empty: a guess would be archived as history.
Do not repeat what the author has already said. Do not claim that anything was tested. Work from the material alone.`;
