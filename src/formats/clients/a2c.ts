import { A2C_RULES } from "../../core/approvals/rules.ts";
import { TRANSPORTS } from "../../core/entry.ts";
import { entriesOf, isObject } from "../../core/json.ts";
import type { Dialect } from "../dialect.ts";
import type { Client, ClientFile, FileRef, Places } from "./client.ts";
import { at, DISABLED, managedFiles, mapAt, projectFile, STRICT_JSON, usualFields } from "./common.ts";

const managed = managedFiles({
  linux: "/etc/a2c-computer",
  darwin: "/Library/Application Support/A2CComputer",
  win32: "C:\\Program Files\\A2CComputer",
});

const fieldsIn = (...parent: string[]): Dialect["fields"] => ({
  ...usualFields(...parent),
  cwd: at(...parent, "cwd"),
  enabled: DISABLED,
});

/** A relative XDG folder would let the project pass its files off as the user's. */
const absolute = (path = ""): string | undefined => (/^([a-z]:)?[\\/]/i.test(path) ? path : undefined);

function userFile({ env, home }: Places, name: string): FileRef {
  return [absolute(env.XDG_CONFIG_HOME) ?? `${home}/.config`, `a2c/${name}`];
}

function skillHome({ env, home }: Places): string {
  const data = absolute(env.XDG_DATA_HOME);
  return env.A2C_SKILL_HOME ?? (data ? `${data}/a2c/skills` : `${home}/.a2c/skills`);
}

function given(scope: "embed" | "flag", file: string | undefined): ClientFile[] {
  return file === undefined ? [] : [{ scope, at: [file], readOnly: true }];
}

/** GATE-20 to GATE-22. */
export const a2c: Client = {
  id: "a2c",
  label: "A2C-SMCP",
  syntax: "json",
  rejects: STRICT_JSON,
  maps: mapAt(["servers"]),
  dialect: {
    transports: TRANSPORTS,
    fields: fieldsIn("server_parameters"),
    type: { path: ["type"], names: { stdio: ["stdio"], http: ["streamable", "http"], sse: ["sse"] } },
    nameField: "name",
    remoteExtras: ["oauth"],
    otherExtras: "name bundle_id bundleId envFile forbidden_tools tool_meta default_tool_meta vrl".split(" "),
    // The gate reads a flat entry too, and a review must show what it would run.
    variant: ({ server_parameters, command, url }) =>
      !isObject(server_parameters) && (command ?? url) ? { fields: fieldsIn() } : undefined,
  },
  files: (places) => [
    { scope: "user", at: userFile(places, "mcp.json") },
    projectFile(places, ".tfrobot/mcp.json"),
    { ...projectFile(places, ".tfrobot/mcp.local.json"), scope: "local" },
    ...given("embed", places.launch?.embedFile),
    ...given("flag", places.launch?.serversFile),
    managed.servers(places),
  ],
  gate: {
    rules: A2C_RULES,
    settings: (places) => [
      { scope: "user", at: userFile(places, "settings.json") },
      { scope: "project", at: [places.project, ".tfrobot/settings.json"] },
      { scope: "local", at: [places.project, ".tfrobot/settings.local.json"] },
      ...(places.launch?.settingsFile ? [{ scope: "flag", at: [places.launch.settingsFile] } as const] : []),
      ...managed.settings(places),
    ],
    pluginHome: skillHome,
    hasInputs: true,
  },
  pathPattern: /\/(\.tfrobot\/mcp(\.local)?|a2c\/mcp)\.json$/,
  recognises: ({ servers }) => entriesOf(servers).some(([, entry]) => isObject(entry) && "server_parameters" in entry),
  freeFormKeys: true,
};
