import { DIAGNOSTICIAN } from "./diagnostician.ts";
import { FIX_REVIEWER } from "./fix-reviewer.ts";
import { FIXER } from "./fixer.ts";
import { INVESTIGATOR } from "./investigator.ts";
import { SIMPLIFIER } from "./simplifier.ts";
import { TEST_WRITER } from "./test-writer.ts";

export const ROLES = [INVESTIGATOR, DIAGNOSTICIAN, TEST_WRITER, FIXER, SIMPLIFIER, FIX_REVIEWER];
