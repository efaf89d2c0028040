// One test file, since each would load the whole engine again.
import "./scenarios/rules.ts";
import "./scenarios/fooling.ts";
import "./scenarios/fix.ts";
import "./scenarios/questions.ts";
import "./scenarios/unattended.ts";
import "./scenarios/obstacles.ts";
import "./scenarios/branch.ts";
