import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { hasProgram, project, succeeded } from "./project.ts";

/** Each makes two keys, of which git is configured with the first, and returns the other as `-S` takes it. */
const FORMATS = {
  "ssh-keygen": (repo) => {
    const [key, other] = ["key", "other"].map((name) => join(repo.sandbox.dir, name));
    for (const path of [key, other])
      succeeded(repo.run("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", path]));
    repo.write({
      "../allowed": ["key", "other"]
        .map((name) => `author@example.com ${repo.read(`../${name}.pub`)}`)
        .join(""),
    });
    repo.git("config", "gpg.format", "ssh");
    repo.git("config", "gpg.ssh.allowedSignersFile", join(repo.sandbox.dir, "allowed"));
    repo.git("config", "user.signingkey", key);
    return other;
  },
  gpg: (repo) => {
    onTestFinished(() => void repo.run("gpgconf", ["--kill", "all"]));
    for (const user of ["Test Author <author@example.com>", "Other <other@example.com>"]) {
      succeeded(repo.run("gpg", ["--batch", "--passphrase", "", "--quick-gen-key", user, "ed25519", "sign"]));
    }
    return "other@example.com";
  },
};

const verdicts = (repo, range) => repo.git("log", "--format=%G?", range).split("\n");

for (const [program, makeKeys] of Object.entries(FORMATS)) {
  describe.runIf(hasProgram(program))(`signing with ${program}`, () => {
    test("by config holds through a commit, an amend, a rebase and a flush", () => {
      const repo = project("split");
      makeKeys(repo);
      repo.git("config", "commit.gpgsign", "true");
      const base = repo.git("rev-parse", "HEAD");
      for (const name of ["a", "b", "c"]) repo.work(name);
      repo.git("commit", "--amend", "-m", "feat: 再写一次");
      succeeded(repo.rebase(base, ["pick HEAD~2", "fixup HEAD~1", "pick HEAD"]));
      expect([repo.titles("HEAD^"), repo.titles()]).toEqual([["decided a", "decided b"], ["decided c"]]);
      succeeded(repo.whytrail(["log", "--commit", "HEAD", "learned later"]));
      succeeded(repo.whytrail(["flush"]));
      expect(verdicts(repo, `${base}..`)).toEqual(["G", "G", "G"]);
      repo.expectClean();
    });

    test("a commit is signed once", () => {
      const repo = project();
      makeKeys(repo);
      const counting = repo.script("signer", `printf . >> ../signed; exec ${program} "$@"`);
      const setting = program === "gpg" ? "gpg.program" : "gpg.ssh.program";
      repo.git("-c", `${setting}=${counting}`, "commit", "--allow-empty", "-S", "-m", "signed");
      expect([repo.entry().summary, repo.read("../signed"), verdicts(repo, "-1")]).toEqual([
        "signed",
        ".",
        ["G"],
      ]);
    });

    test("a rebase by another key never ends up signed by the configured one", () => {
      const repo = project();
      const other = makeKeys(repo);
      repo.git("commit", "--allow-empty", `-S${other}`, "-m", "for its key");
      repo.work("a");
      const { stderr } = repo.rebase("HEAD^", ["reword HEAD"], {
        args: [`-S${other}`],
        message: "reworded\n",
      });
      const [key, expected] = repo.git("log", "-2", "--format=%G? %GK").split("\n");
      expect(key).toBe(expected);
      // A signature names its key, which is enough for gpg; SSH would need the private key's file or an agent.
      const isSealed = program === "gpg";
      expect([repo.added()[0].summary, repo.pending().length]).toEqual(
        isSealed ? ["reworded", 0] : ["feat: add a", 1],
      );
      expect(stderr).toContain(isSealed ? "sealed the rebase" : "cannot be signed again with the same key");
    });
  });
}

test.runIf(hasProgram("gpgsm"))(
  "in a rebase an X.509 signature is made again, by the same certificate or not at all",
  () => {
    const repo = project("split");
    onTestFinished(() => void repo.run("gpgconf", ["--kill", "all"]));
    repo.write({
      "../home/.gnupg/gpgsm.conf": "disable-crl-checks\ndisable-dirmngr\n",
    });
    for (const name of ["first", "other"]) {
      const request = `Key-Type: RSA\nKey-Length: 1024\nKey-Usage: sign\nSerial: random\nName-DN: CN=${name}\n%no-protection\n`;
      const quiet = ["--batch", "--pinentry-mode", "loopback", "--passphrase-fd", "0", "--armor"];
      repo.write({ "../request": request });
      const made = repo.run("gpgsm", [...quiet, "--gen-key", "../request"], { input: "\n" });
      succeeded(made);
      succeeded(repo.run("gpgsm", ["--import"], { input: made.stdout }));
    }
    const prints = repo.run("gpgsm", ["--with-colons", "-K"]).stdout.match(/(?<=^fpr:+)\w{40}/gm);
    repo.write({ "../home/.gnupg/trustlist.txt": prints.map((print) => `${print} S relax\n`).join("") });
    repo.run("gpgconf", ["--kill", "all"]);
    repo.git("config", "gpg.format", "x509");
    repo.git("config", "user.signingkey", prints[0]);
    const signer = () => repo.git("log", "-1", "--format=%G? %GK");

    const reword = (key, message) =>
      succeeded(repo.rebase("HEAD^", ["reword HEAD"], { args: [`-S${key}`], message }));
    repo.work("a");
    reword(prints[0], "configured\n");
    expect([repo.entry().summary, signer()]).toEqual(["configured", `G ${prints[0]}`]);
    reword(prints[1], "another\n");
    expect([repo.added()[0].summary, repo.pending().length, signer()]).toEqual([
      "configured",
      1,
      `G ${prints[1]}`,
    ]);
  },
);
