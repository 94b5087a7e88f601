import { expect, test } from "vitest";
import { effectiveOf } from "../../src/workspace/effective.ts";
import { findProblems } from "../../src/workspace/problems.ts";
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
