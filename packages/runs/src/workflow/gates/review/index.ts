export { conformance } from "./code.ts";
export { businessReview, planReview, specReview } from "./documents.ts";
export { reviewFix } from "./review-fix.ts";
export { simulatedData } from "./simulated-data.ts";
