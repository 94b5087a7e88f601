import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { getResponse, HttpResponse, http } from "msw";
import { createAgentServerMock } from "../../mocks/openhands/agent-server.ts";
import { createRegistryMock } from "../../mocks/registry.ts";
import { listen } from "../support/mcp-http.ts";
import { expect, expectAccessible, routeToMock, test } from "./support.ts";

const bundle = resolve(process.env.MCP_SETTINGS_DIST ?? "dist", "mount/mount.js");
const docs = { transport: "http", url: "https://docs.example.com/paste", auth: { strategy: "oauth2" } };

// Only an embedded editor can be pointed at another registry.
const HOST_PAGE = `<!doctype html><html lang="en"><title>Host</title><body style="margin: 0"><main style="height: 100vh"></main>
<script type="module">
  import { agentServerBackend, mount } from "/mount.js";
  const backend = agentServerBackend({ url: location.origin + "/backend" });
  mount(document.querySelector("main"), { backend, registryUrl: location.origin + "/registry" });
</script>`;

const host = await listen(({ url }, response) => {
  if (url === "/mount.js") response.writeHead(200, { "content-type": "text/javascript" }).end(readFileSync(bundle));
  else
    response
      .writeHead(200, { "content-type": "text/html", "set-cookie": "login=fake" })
      .end(url === "/" ? HOST_PAGE : "Consent");
});
test.afterAll(host.close);
const [url, registryUrl] = [`${host.origin}/backend`, `${host.origin}/registry`];

async function open(page) {
  const mock = createAgentServerMock({ url, servers: { docs } });
  const start = http.post(`${url}/api/mcp/oauth/start`, async ({ request }) => {
    const job = await (await getResponse(mock.handlers, request)).json();
    return HttpResponse.json({ ...job, authorization_url: `${host.origin}/consent` });
  });
  await routeToMock(page, url, [start, ...mock.handlers]);
  await routeToMock(page, registryUrl, createRegistryMock({ url: registryUrl }).handlers);
  await page.goto(host.origin);
  return mock;
}

test("a server is added from the registry by keyboard, and the registry learns nothing of the page", async ({
  page,
}) => {
  const { stored } = await open(page);
  const asked = page.waitForRequest(`${registryUrl}/**`);
  await page.getByRole("button", { name: "Registry" }).click();
  const { referer, cookie } = await (await asked).allHeaders();
  expect([referer, cookie].filter(Boolean)).toEqual([]);
  await expect(page.getByText("12 servers.")).toBeVisible();
  await expectAccessible(page, "registry");

  await page.getByRole("button", { name: /^Docs search/ }).click();
  await expectAccessible(page, "registry-options");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: /^Docs search/ })).toBeFocused();

  await page.getByRole("searchbox", { name: "Search by name" }).fill("warehouse");
  await expect(page.getByText("1 server.")).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "WAREHOUSE_URI" })).toBeFocused();
  await page.keyboard.type("fake-uri");
  await page.getByText("3 optional settings").click();
  await page.getByRole("checkbox", { name: "Pass --explain without a value" }).check();
  await expectAccessible(page, "registry-form");
  await page.keyboard.press("Enter");
  await expect(page.getByText("uvx example-warehouse-mcp@1.4.2 --access read-only --explain")).toBeVisible();
  await expectAccessible(page, "registry-preview");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(stored().warehouse.env).toEqual({ WAREHOUSE_URI: "fake-uri" });
});

test("the consent page opens without an opener, and a pasted callback signs in", async ({ page, context }) => {
  const { stored } = await open(page);
  await page.getByRole("button", { name: "docs", exact: true }).click();
  const opened = context.waitForEvent("page");
  await page.getByRole("button", { name: "Sign in" }).click();
  const consent = await opened;
  await expect(consent.getByText("Consent")).toBeVisible();
  expect(await consent.evaluate(() => [window.opener, document.referrer])).toEqual([null, ""]);
  await consent.close();
  await expectAccessible(page, "sign-in");

  await page.getByRole("textbox", { name: "Address after signing in" }).fill("localhost:39701/callback?code=fake");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Sign in again" })).toBeFocused();
  await expectAccessible(page, "signed-in");
  expect(stored().docs.auth.state.tokens.access_token).toBe("fake-access-token");
});
