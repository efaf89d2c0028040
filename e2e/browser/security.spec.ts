import { expect } from "@playwright/test";
import { cookieFrom, send } from "./dashboard.ts";
import { open, test } from "./fixtures.ts";
import { initialised, whytrail } from "./sample.ts";

test("without the cookie, every page, route and asset answers 401 with how to get the link", async ({
  sample,
}) => {
  const home = await send(sample.port, "/", { cookie: await cookieFrom(sample.link) });
  const assets = [...new Set(home.body.match(/\/_next\/static\/[\w./~-]+\.(?:js|css)/g))];
  expect(assets.length).toBeGreaterThan(1);
  const paths = [
    "/",
    "/?token=wrong",
    "/?token=",
    "/files",
    "/notes",
    "/health",
    "/entries/x",
    "/api/revision",
    "/api/suggestions",
    "/icon.svg",
    "/missing",
    ...assets,
  ];
  const attempts = [
    {},
    { cookie: "whytrail_access=wrong" },
    { rsc: "1" },
    { connection: "upgrade", upgrade: "websocket" },
  ];
  for (const path of paths) {
    for (const headers of attempts) {
      const answer = await send(sample.port, path, headers);
      expect([path, answer.status, answer.headers["set-cookie"]]).toEqual([path, 401, undefined]);
      expect(answer.body).toContain("whytrail dashboard");
    }
  }
});

test("the link is traded for a lasting cookie that scripts cannot read, and leaves the address bar", async ({
  page,
  sample,
  complaints,
}) => {
  await page.goto(sample.origin);
  await expect(page.getByRole("heading")).toHaveText("This browser is not signed in");
  await page.goto(sample.link);
  await expect(page).toHaveURL(`${sample.origin}/`);
  expect(complaints.splice(0).filter((text) => !text.includes("401"))).toEqual([]);

  const [cookie] = await page.context().cookies();
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Lax" });
  expect(cookie.expires).toBeGreaterThan(Date.now() / 1000 + 300 * 86_400);
  const { search, searchParams } = new URL(sample.link);
  expect(cookie.value + (await page.content()) + sample.output.stderr).not.toContain(
    searchParams.get("token"),
  );
  expect((await send(sample.port, `//other.invalid/${search}`)).headers.location).toBe("/other.invalid/");
});

test("a Host that is not loopback is refused, even with the token or the cookie", async ({ sample }) => {
  const cookie = await cookieFrom(sample.link);
  for (const name of ["other.invalid", "127.0.0.1.other.invalid", "localhost.other.invalid"]) {
    const host = `${name}:${sample.port}`;
    expect((await send(sample.port, "/", { host, cookie, "x-forwarded-host": "127.0.0.1" })).status).toBe(
      403,
    );
    expect((await send(sample.port, `/${new URL(sample.link).search}`, { host })).status).toBe(403);
  }
  expect((await send(sample.port, "/", { host: `localhost:${sample.port}`, cookie })).status).toBe(200);
});

test("a real action, sent again, works only with the cookie and from the dashboard's own origin", async ({
  page,
  repo,
  show,
}) => {
  initialised(repo);
  const dashboard = await show();
  await open(page, dashboard, "/notes");
  await page.getByLabel("Note", { exact: true }).fill("first note");
  const sending = page.waitForRequest((sent) => sent.method() === "POST");
  await page.getByRole("button", { name: "Add note" }).click();
  const sent = await sending;
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("first note");

  const { "next-action": action, "content-type": type } = sent.headers();
  const body = sent.postData()?.replace("first note", "second note");
  const again = async (headers: object) =>
    (
      await send(
        dashboard.port,
        "/notes",
        { "next-action": action, "content-type": type, ...headers },
        "POST",
        body,
      )
    ).status;
  const cookie = await cookieFrom(dashboard.link);
  expect(await again({ origin: dashboard.origin })).toBe(401);
  expect(await again({ cookie })).toBe(403);
  for (const origin of ["http://other.invalid", `http://127.0.0.1:${dashboard.port + 1}`, "null"]) {
    expect(await again({ cookie, origin }), origin).toBe(403);
  }
  expect(whytrail(repo, "show")).not.toContain("second note");
  expect(await again({ cookie, origin: dashboard.origin })).toBe(200);
  expect(whytrail(repo, "show")).toContain("second note");
});

test("scripts need a nonce that is new for each page, and the browser enforces it", async ({
  page,
  sample,
  complaints,
}) => {
  const cookie = await cookieFrom(sample.link);
  const nonces = new Set();
  for (const path of ["/", "/notes", "/missing"]) {
    const { headers, body } = await send(sample.port, path, { cookie });
    const policy = headers["content-security-policy"];
    expect(policy).toMatch(/default-src 'none'.*img-src 'self';.*frame-ancestors 'none'/);
    expect(policy).not.toContain("unsafe");
    expect(headers["cache-control"]).toContain("no-store");
    const nonce = /'nonce-(.+?)'/.exec(policy)?.[1];
    nonces.add(nonce);
    expect(body.match(/<script[^>]*>/g)?.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
  }
  expect(nonces.size).toBe(3);

  await open(page, sample, "/notes");
  await page.evaluate(() =>
    document.body.insertAdjacentHTML("afterbegin", `<p id="probe" onclick="this.remove()">probe</p>`),
  );
  await page.locator("#probe").click();
  await expect.poll(() => complaints).toEqual([expect.stringContaining("Content Security Policy")]);
  await expect(page.locator("#probe")).toBeVisible();
  complaints.length = 0;
});
