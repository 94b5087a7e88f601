import type { GateErrorReason } from "../core/approvals/scopes.ts";
import type { SettingsProblem } from "../core/protocol/approvals.ts";
import { messages } from "./messages.ts";

type Explanation = [message: string, remedy: string];

const explanations: Record<Exclude<GateErrorReason, "unreadable">, Explanation> = {
  "wrong-type": ["the value has the wrong type, and is ignored", "Correct it in a text editor."],
  "wrong-scope": [
    "this file may not set it, so it is ignored",
    "Put approvals in untracked local settings, and deny lists and allowlists in policy.",
  ],
  "folder-untrusted": ["it counts only once the folder is trusted", "Read it before you trust the folder."],
  "invalid-id": ["this is no valid server id, and is ignored", "Correct or remove it."],
  "invalid-plugin-id": ["this is no plugin id", "Write name@marketplace, in lower case."],
  "invalid-entry": ["the entry is incomplete or malformed, and is skipped", "Correct or remove it."],
  "duplicate-id": ["another entry in this file has the same id", "Rename one, or give it a bundle_id."],
};

export function explainSetting(problem: SettingsProblem): Explanation {
  if (problem.reason === "unreadable") {
    return [messages.fileFault({ ...problem, code: "unreadable" }), "The agent ignores all of it until it is mended."];
  }
  const [message, remedy] = explanations[problem.reason];
  return [message, problem.hint ? `Did you mean ${problem.hint}?` : remedy];
}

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
};
