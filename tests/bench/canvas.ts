import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { symlinkSync } from "node:fs";

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../interop/support/agent-server.ts";
import { npmPeer } from "../interop/support/peers.ts";
import { scratchFolder } from "../support/scratch.ts";

const API_ROUTES = "settings mcp conversations profiles agent-profiles llm/models workspaces file/home";
const ROUTES = [
  "/server_info",
  ...`${API_ROUTES} canvas-extensions/installed`.split(" ").map((name) => `/api/${name}`),
];

/** The package is already built, so of its many dependencies it needs only those of its static server. */
function unpacked() {
  const cwd = scratchFolder();
  const archive = execFileSync("npm", ["pack", "--silent", "@openhands/agent-canvas@1.20.0"], {
    cwd,
    encoding: "utf8",
  });
  execFileSync("tar", ["-xzf", archive.trim(), "--strip-components=1"], { cwd });
  symlinkSync(npmPeer("sirv@3.0.2", "httpxy@0.5.3"), join(cwd, "node_modules"));
  return cwd;
}

/** OpenHands Agent Canvas on loopback, with its telemetry off and only the routes that its MCP page needs. */
export async function startCanvas({ url, sessionKey }) {
  const declined = await fetch(`${url}/api/settings`, {
    method: "PATCH",
    headers: { "X-Session-API-Key": sessionKey, "Content-Type": "application/json" },
    body: JSON.stringify({ misc_settings_diff: { app_preferences: { user_consents_to_analytics: false } } }),
  });
  assert.equal((await declined.json()).misc_settings.app_preferences.user_consents_to_analytics, false);

  const cwd = unpacked();
  const port = await freePort();
  const args = [
    ...["scripts/static-server.mjs", "--host", "127.0.0.1", "--port", `${port}`, "--dir", "build"],
    ...["--session-api-key", sessionKey, "--disable-telemetry", "--reject-prefix", "/api"],
    ...ROUTES.flatMap((prefix) => ["--route", `${prefix}=${url}`]),
  ];
  const env = { HOME: scratchFolder() };
  const child = spawn(process.execPath, args, { cwd, env, stdio: ["ignore", "ignore", "inherit"] });
  const page = `http://127.0.0.1:${port}/mcp`;
  while (!(await fetch(page).catch(() => undefined))) {
    assert.equal(child.exitCode, null, "Agent Canvas did not start.");
    await sleep(100);
  }
  const app = {
    url: page,
    local: { "openhands-onboarded": "1", "openhands-telemetry-consent": "denied" },
    card: "[data-testid=mcp-server-item]",
    search: "[data-testid=mcp-search-input]",
  };
  return { app, stop: () => child.kill() };
}
