import assert from "node:assert/strict";
import { runCommand, scratchMachine } from "../support/command.ts";
import { put } from "../support/scratch.ts";
import { alternating, main, ratioAtMost, timed } from "./measuring.ts";
import { keyOf, servers, usualHome } from "./samples.ts";

const RUNS = 15;

/** A contender: one whole process, whose output must show that it did the work. */
function running(machine, script, args, expected) {
  const run = async () => assert.match((await runCommand(machine, args, { main: script })).stdout, expected);
  return async () => ({ time: await timed(run) });
}

function crowdedProject() {
  const machine = scratchMachine({ "./extensions_config.json": { mcpServers: servers(1000) } });
  for (let index = 0; index < 500; index++) {
    const text = `---\nname: skill-${index}\ndescription: Reads sources and sums them up\n---\n\nSteps.\n`;
    put(machine.path(`./skills/public/skill-${index}/SKILL.md`), text);
  }
  put(machine.path("./skills/public/unnamed/SKILL.md"), "---\ndescription: Lacks a name\n---\n");
  return machine;
}

export async function* commands() {
  const home = scratchMachine({ ...usualHome(), "./empty.mjs": "" });
  const [usual, empty] = await alternating(
    RUNS,
    running(home, main, ["list"], new RegExp(`(${keyOf(7)} .*){5}`, "s")),
    running(home, home.path("./empty.mjs"), [], /^$/),
  );
  yield ratioAtMost("`list` on a usual home, against an empty Node script", usual.time, empty.time, 4);

  const project = crowdedProject();
  const [check, list] = await alternating(
    RUNS,
    running(project, main, ["check"], /unnamed/),
    running(project, main, ["list"], new RegExp(keyOf(999))),
  );
  yield ratioAtMost("`check` against `list`, over 1,000 servers and 500 skills", check.time, list.time, 2);
}
