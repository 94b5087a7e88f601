import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { put } from "../../support/scratch.ts";
import { npmPeer } from "./peers.ts";

const on = (...names) => names.map((name) => `${name}=1`);

const MAKERS = {
  "claude-code": {
    package: "@anthropic-ai/claude-code@2.1.358",
    executable: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
    env: on(
      "DISABLE_TELEMETRY",
      "DISABLE_AUTOUPDATER",
      "DISABLE_ERROR_REPORTING",
      "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    ),
  },
  codex: {
    package: "@openai/codex@0.177.3",
    executable: "@openai/codex/bin/codex.js",
    flags: ["-c", "analytics.enabled=false", "-c", "check_for_update_on_startup=false"],
  },
  gemini: {
    package: "@google/gemini-cli@0.72.0",
    executable: "@google/gemini-cli/bundle/gemini.js",
    prepare: (home) =>
      put(join(home, ".gemini/settings.json"), {
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false },
      }),
  },
  opencode: {
    package: "opencode-ai@1.19.5",
    executable: `opencode-linux-${process.arch}/bin/opencode`,
    env: on(
      "OPENCODE_PURE",
      ...["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"].map((name) => `OPENCODE_DISABLE_${name}`),
    ),
  },
};

/**
 * A maker's own CLI as a function from arguments to `{ stdout, stderr }`, which rejects when the CLI fails.
 * It runs in a network namespace with only loopback, and sees nothing but the given home and project.
 */
export function makerCli(client, { home, project }) {
  const { package: pinned, executable, env = [], flags = [], prepare } = MAKERS[client];
  const program = join(npmPeer(pinned), executable);
  prepare?.(home);
  const offline = ["-rn", "sh", "-c", 'ip link set lo up && exec "$@" </dev/null', "sh"];
  const environment = ["env", "-i", `HOME=${home}`, `PATH=${process.env.PATH}`, ...env];
  return (...args) =>
    promisify(execFile)("unshare", [...offline, ...environment, program, ...flags, ...args], {
      cwd: project,
      timeout: 120_000,
    });
}
