import { expect, it } from "vitest";
import { findStems } from "./vocabulary.ts";

it("finds the same stems once it has searched often enough to compile them", () => {
  const text =
    "the passwort of db_pass passed; cert.p12, key:generate, mot de passe, api키, 密码, 2_step keyboard";
  const stemsOf = () =>
    findStems(text).map(({ start, end, meaning }) => `${text.slice(start, end)} ${meaning}`);
  const first = stemsOf();
  expect(first).toEqual(
    expect.arrayContaining(["passwort password", ".p12 login", "키 key", "2_step factor"]),
  );
  for (let search = 0; search < 400; search++) expect(stemsOf()).toEqual(first);
});
