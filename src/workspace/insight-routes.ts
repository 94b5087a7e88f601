import { type Context, Hono } from "hono";
import * as z from "zod/mini";
import type { SkillList, Variables } from "../core/protocol/insights.ts";
import { SKILL_CHOICES } from "../core/skills.ts";
import { variablesOf } from "../core/variables/uses.ts";
import type { Source } from "./discovery.ts";
import { effectiveOf } from "./effective.ts";
import { shownProblems } from "./problems.ts";
import { Refused, readable } from "./refused.ts";
import { readBody } from "./requests.ts";
import type { Snapshot } from "./revisions.ts";
import { skillChange } from "./skill-map.ts";
import { readSkills } from "./skills.ts";
import type { Workspace } from "./workspace.ts";
import { applyIntent } from "./writing.ts";

const skillRequestSchema = z.object({ name: z.string().check(z.minLength(1)), choice: z.enum(SKILL_CHOICES) });

/** The routes that tell what will really load. */
export function insightRoutes(workspace: Workspace, sourceOf: (c: Context) => Source): Hono {
  const { machine } = workspace;

  function withSkills(c: Context): Source {
    const source = sourceOf(c);
    if (!source.client.hasSkills) throw new Refused({ code: "unknown-route" });
    return source;
  }

  async function skillsIn(snapshot: Snapshot): Promise<SkillList> {
    const { skills, problems } = await readSkills(machine, readable(snapshot));
    return { skills, problems: problems.map((problem) => ({ ...problem, file: machine.display(problem.file) })) };
  }

  return new Hono()
    .get("/problems", async (c) => c.json(await shownProblems(workspace)))
    .get("/effective", async (c) => c.json(await effectiveOf(workspace, sourceOf(c), c.req.query("without"))))
    .get("/variables", async (c) => {
      const { source, servers } = await workspace.load(sourceOf(c));
      const key = c.req.query("server");
      const entry = (key === undefined ? undefined : servers.get(key)?.entry) ?? {};
      const uses = variablesOf(entry, source.client.id).filter(({ concealed }) => !concealed);
      return c.json({ set: Object.keys(machine.places.env), uses } satisfies Variables);
    })
    .get("/skills", async (c) => c.json(await skillsIn(await workspace.load(withSkills(c)))))
    .patch("/skills", async (c) => {
      const { name, choice } = await readBody(c.req, skillRequestSchema);
      const { snapshot, change } = await applyIntent(workspace, withSkills(c), (now) => ({
        changes: [],
        skill: skillChange(now, name, choice),
      }));
      return c.json({ ...(await skillsIn(snapshot)), change });
    });
}
