import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pythonPeer } from "./peers.ts";

const START_LIMIT_MS = 300_000;

// This release hands the key's SHA-256 to Fernet in plain base64, and cryptography 51 turns down `+` and `/`
// there. With most keys no secret can be saved; this key's digest has neither character.
const CIPHER_KEY = "fake-cipher-key";

const SAFE_SETTINGS = {
  OH_ENABLE_VSCODE: "false",
  OH_ENABLE_VNC: "false",
  OH_PRELOAD_TOOLS: "false",
  OH_TELEMETRY_EXPORTER: "none",
  DO_NOT_TRACK: "1",
  LITELLM_LOCAL_MODEL_COST_MAP: "True",
};

/**
 * A real OpenHands agent-server on loopback, with a scratch HOME. `stored` and `store` read and replace its
 * server map in plaintext, and return promises. With `sessionKey: ""` it has no cipher key either.
 */
export async function startAgentServer({ sessionKey = "fake-session-key" } = {}) {
  const bin = pythonPeer("openhands-agent-server==1.58.2", "openhands-tools==1.58.2");
  const home = mkdtempSync(join(tmpdir(), "mcp-settings-agent-server-"));
  const log = join(home, "log");
  const output = openSync(log, "w");
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const child = spawn(join(bin, "agent-server"), ["--host", "127.0.0.1", "--port", `${port}`], {
    cwd: home,
    stdio: ["ignore", output, output],
    env: {
      ...SAFE_SETTINGS,
      ...(sessionKey && { OH_SESSION_API_KEYS_0: sessionKey, OH_SECRET_KEY: CIPHER_KEY }),
      PATH: process.env.PATH,
      HOME: home,
      TMUX_TMPDIR: home,
      OH_PERSISTENCE_DIR: join(home, "settings"),
    },
  });
  const exited = once(child, "exit");
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);

  async function stop() {
    process.off("exit", kill);
    kill();
    await exited;
    rmSync(home, { recursive: true, force: true });
  }

  async function settings(method, body) {
    const response = await fetch(`${url}/api/settings`, {
      method,
      headers: { "X-Session-API-Key": sessionKey, "X-Expose-Secrets": "plaintext", "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} /api/settings: ${response.status} ${await response.text()}`);
    return (await response.json()).agent_settings.mcp_config;
  }

  const stored = () => settings("GET");
  async function store(map) {
    for (const mcp_config of [null, map]) await settings("PATCH", { agent_settings_diff: { mcp_config } });
  }

  const deadline = Date.now() + START_LIMIT_MS;
  while (!(await stored().catch(() => undefined))) {
    if (child.exitCode !== null || Date.now() > deadline) {
      const said = readFileSync(log, "utf8");
      await stop();
      throw new Error(`The agent-server did not start:\n${said}`);
    }
    await sleep(250);
  }
  return { url, sessionKey, stored, store, stop };
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
