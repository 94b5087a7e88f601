import { CLAUDE_CODE_RULES } from "../../core/approvals/rules.ts";
import { TRANSPORTS } from "../../core/entry.ts";
import { entriesOf, isObject, type Json, type JsonObject } from "../../core/json.ts";
import { error, type Problem } from "../../core/problems/problem.ts";
import type { Client, ClientFile, FileRef, OffSwitch, Places } from "./client.ts";
import { fromVariable, managedFiles, projectFile, USUAL_TYPE, usualFields } from "./common.ts";

const managed = managedFiles({
  linux: "/etc/claude-code",
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
});

const stateFile = (places: Places): Pick<ClientFile, "at" | "variable"> =>
  fromVariable(places, "CLAUDE_CONFIG_DIR", ".claude.json") ?? { at: [places.home, ".claude.json"] };
const userSettings = ({ env, home }: Places): FileRef => [env.CLAUDE_CONFIG_DIR ?? `${home}/.claude`, "settings.json"];
const projectSettings = ({ project }: Places): FileRef => [project, ".claude/settings.json"];
const localSettings = ({ project }: Places): FileRef => [project, ".claude/settings.local.json"];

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
    const { repository } = places;
    const state = { ...stateFile(places), lock: "empty-directory" } as const;
    const inState = (...path: string[]): OffSwitch => ({ ...state, form: "list", path: ["projects", ...path] });
    const inSettings = (at: FileRef): OffSwitch => ({ at, form: "list", path: ["disabledMcpjsonServers"] });
    const offHere = inState(repository, "disabledMcpServers");
    return [
      { scope: "user", ...state, switches: [offHere, { ...inState("*", "disabledMcpServers"), renameOnly: true }] },
      {
        ...projectFile(places, ".mcp.json"),
        switches: [
          inSettings(localSettings(places)),
          inSettings(projectSettings(places)),
          inState(repository, "disabledMcpjsonServers"),
          offHere,
          { ...inSettings(userSettings(places)), renameOnly: true },
        ],
      },
      {
        scope: "local",
        ...state,
        project: repository,
        map: ["projects", repository, "mcpServers"],
        switches: [offHere],
      },
      managed.servers(places),
    ];
  },
  gate: {
    rules: CLAUDE_CODE_RULES,
    settings: (places) => [
      { scope: "user", at: userSettings(places) },
      { scope: "project", at: projectSettings(places) },
      // Where older releases kept the answers.
      { scope: "local", at: stateFile(places).at, path: ["projects", places.repository] },
      { scope: "local", at: localSettings(places) },
      ...managed.settings(places),
    ],
    folderTrust: (places) => ({
      at: stateFile(places).at,
      path: ["projects", places.repository, "hasTrustDialogAccepted"],
    }),
  },
  pathPattern: /\/\.(claude|mcp)\.json$/,
  recognises: (content) => "numStartups" in content || isObject(content.projects),
  otherTypes: ["ws"],
  textValuesOnly: true,
  ownFaults: untypedUrl,
};

/** It takes an entry without a type for a local one, and skips it if that has only a URL. */
function untypedUrl(native: Json): Problem[] {
  const { type, command, url } = isObject(native) ? native : {};
  if (type !== undefined || command !== undefined || url === undefined) return [];
  return [{ ...error("no-type", ["type"], { names: "http, sse" }), fix: { kind: "set", to: "http" } }];
}

/** A plugin's `.mcp.json` has its servers at the top. */
function isPluginForm(content: JsonObject): boolean {
  const values = entriesOf(content).map(([, value]) => value);
  const isServer = (value: unknown): boolean => isObject(value) && typeof (value.command ?? value.url) === "string";
  return !("mcpServers" in content) && values.length > 0 && values.every(isServer);
}
