import { createAgentServerMock } from "../../../mocks/openhands/agent-server.ts";
import { expect, routeToMock } from "../../browser/support.ts";

export const POSTGRES = { command: "uvx", args: ["postgres-mcp"], env: { PGPASSWORD: "fake-password" } };

/** Opens a host page, whose editor talks to a mock at `/backend`. */
export async function openHost(page, { origin, url }) {
  const servers = { postgres: POSTGRES, docs: { url: "https://docs.example.com/mcp" } };
  const mock = createAgentServerMock({ url: `${origin}/backend`, servers });
  await routeToMock(page, `${origin}/backend`, mock.handlers);
  await page.goto(url);
  await expect(page.getByRole("switch", { name: "Enable postgres" })).toBeVisible();
  return mock;
}

/** Changes the argument of `postgres` in the form, and finds that stored beside the untouched secret. */
export async function expectEditSaved(page, readStored) {
  await page.getByRole("button", { name: "postgres", exact: true }).click();
  await page.getByRole("textbox", { name: "Argument 1" }).fill("postgres-mcp@2");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Use them" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(readStored().postgres).toMatchObject({ ...POSTGRES, args: ["postgres-mcp@2"] });
}
