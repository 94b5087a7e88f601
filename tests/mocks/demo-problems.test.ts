import { getResponse } from "msw";
import { expect, test } from "vitest";
import { layers } from "../../mocks/demo/machines/layers.ts";
import { problems } from "../../mocks/demo/machines/problems.ts";
import { skills } from "../../mocks/demo/machines/skills.ts";
import { createWorkspaceMock } from "../../mocks/workspace.ts";

test.each([
  [layers, ["overridden", "replaced"]],
  [problems, ["misspelt-field", "no-command", "syntax", "tracked-secret", "unexpanded-syntax", "unset-variable"]],
  [skills, ["front-matter", "partial-reference"]],
])("the demo machine $id shows what its hint promises", async (machine, expected) => {
  const { handlers } = createWorkspaceMock({ ...machine, url: "http://127.0.0.1", token: "t" });
  const request = new Request("http://127.0.0.1/api/problems", { headers: { "X-Session-API-Key": "t" } });
  const found = await (await getResponse(handlers, request)).json();
  expect([...found.problems, ...found.eclipsed].map(({ code, how }) => code ?? how).sort()).toEqual(expected);
});
