import { expect, test } from "vitest";
import { effectiveOf } from "../../src/workspace/effective.ts";
import { overviewOf } from "../../src/workspace/overview.ts";
import { findProblems } from "../../src/workspace/problems.ts";
import { TOKEN } from "../workspace/harness.ts";
import { gated, PROJECT, stdio, USER } from "./machine.ts";

test("GATE-4, FILE-10: an entry is shadowed by its bundle id, and not by its name", async () => {
  const { workspace } = await gated({
    [`${USER}/mcp.json`]: { servers: { files: { ...stdio("mine"), bundle_id: "fs-mine" }, "team db": stdio("old") } },
    [`${PROJECT}/mcp.json`]: { servers: { files: stdio("theirs"), "team.db": stdio("new") } },
  });
  expect((await findProblems(workspace)).eclipsed).toEqual([
    { source: "a2c-user", key: "team db", by: "a2c-project", how: "replaced" },
  ]);
  const { servers } = await effectiveOf(
    workspace,
    workspace.sources.find(({ id }) => id === "a2c-user"),
  );
  expect(servers.map(({ key, winner, approval }) => [key, winner, approval])).toEqual([
    ["files", "a2c-user", "enabled"],
    ["team.db", "a2c-project", "pending"],
    ["files", "a2c-project", "pending"],
  ]);
});

test("the overview marks a pending server, and a copy of it warns that it leaves the gate", async () => {
  const { app, workspace } = await gated({ [`${PROJECT}/mcp.json`]: { servers: { db: stdio("db") } } });
  expect((await overviewOf(workspace)).servers).toMatchObject([{ key: "db", places: [{ obstacle: "pending" }] }]);
  const body = JSON.stringify({ from: "a2c-project", to: "cursor-user", keys: ["db"] });
  const answer = await app.request("/api/transfer/preview", {
    method: "POST",
    body,
    headers: { "X-Session-API-Key": TOKEN },
  });
  expect((await answer.json()).servers).toMatchObject([{ losses: [{ code: "unapproved" }] }]);
});
