import { TRANSPORTS } from "../../core/entry.ts";
import { entriesOf, isObject, type JsonObject } from "../../core/json.ts";
import type { Client, FileRef, OffSwitch } from "./client.ts";
import { fromVariable, projectFile, USUAL_TYPE, usualFields } from "./common.ts";

export const claudeCode: Client = {
  id: "claude-code",
  label: "Claude Code",
  syntax: "json",
  rejects: ["comment", "trailing-comma"],
  maps: (content) => [{ path: isPluginForm(content) ? [] : ["mcpServers"] }],
  dialect: {
    transports: TRANSPORTS,
    fields: usualFields(),
    type: { path: ["type"], names: { ...USUAL_TYPE.names, http: ["http", "streamable-http"] } },
    remoteExtras: ["headersHelper", "oauth"],
  },
  files(places) {
    const { env, home, project, repository } = places;
    const state = {
      ...(fromVariable(places, "CLAUDE_CONFIG_DIR", ".claude.json") ?? { at: [home, ".claude.json"] as const }),
      lock: "empty-directory",
    } as const;
    const inState = (...path: string[]): OffSwitch => ({ ...state, form: "list", path: ["projects", ...path] });
    const inSettings = (...at: FileRef): OffSwitch => ({ at, form: "list", path: ["disabledMcpjsonServers"] });
    const offHere = inState(repository, "disabledMcpServers");
    return [
      { scope: "user", ...state, switches: [offHere, { ...inState("*", "disabledMcpServers"), renameOnly: true }] },
      {
        ...projectFile(places, ".mcp.json"),
        switches: [
          inSettings(project, ".claude/settings.local.json"),
          inSettings(project, ".claude/settings.json"),
          inState(repository, "disabledMcpjsonServers"),
          offHere,
          { ...inSettings(env.CLAUDE_CONFIG_DIR ?? `${home}/.claude`, "settings.json"), renameOnly: true },
        ],
      },
      {
        scope: "local",
        ...state,
        project: repository,
        map: ["projects", repository, "mcpServers"],
        switches: [offHere],
      },
    ];
  },
  pathPattern: /\/\.(claude|mcp)\.json$/,
  recognises: (content) => "numStartups" in content || isObject(content.projects),
  otherTypes: ["ws"],
  textValuesOnly: true,
  secretExtras: ["headersHelper"],
};

/** A plugin's `.mcp.json` has its servers at the top. */
function isPluginForm(content: JsonObject): boolean {
  const values = entriesOf(content).map(([, value]) => value);
  const isServer = (value: unknown): boolean => isObject(value) && typeof (value.command ?? value.url) === "string";
  return !("mcpServers" in content) && values.length > 0 && values.every(isServer);
}
