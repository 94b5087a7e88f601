import type { GateErrorReason } from "../core/approvals/scopes.ts";

const reasons: Record<GateErrorReason, string> = {
  unreadable: "the agent ignores this file",
  "wrong-type": "has the wrong type, and is ignored",
  "wrong-scope": "may not be set in this scope, and is ignored",
  "folder-untrusted": "counts only once this folder is trusted in the agent",
  "invalid-id": "is no valid server id",
  "invalid-plugin-id": "is no plugin id of the form name@marketplace",
  "invalid-entry": "is incomplete or malformed, and is skipped",
  "duplicate-id": "shares its id with another entry in this file; rename one, or give it a bundle_id",
};

/** What the command says about approval gates. */
export const approvalMessages = {
  help: {
    settings: "the settings file that an A2C-SMCP agent is started with (read-only)",
    mcpConfig: "the servers file that an A2C-SMCP agent is started with (read-only)",
  },
  usage: {
    noSuchFile: "There is no such file.",
    embedServers: "MCP_SETTINGS_EMBED_SERVERS must hold a JSON object that maps names to A2C-SMCP entries.",
  },
  overridden: "overridden",
  reasons,
  hint: (id: string) => `did you mean "${id}"?`,
};
