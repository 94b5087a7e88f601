import { type DemoMachine, json } from "./machine.ts";

export const layers: DemoMachine = {
  id: "layers",
  text: {
    en: {
      name: "One name in two scopes",
      hint: "Open Effective under Cursor and Codex: Cursor’s project entry shadows yours, and Codex merges the two.",
    },
    "zh-CN": {
      name: "同名服务器，两个作用域",
      hint: "打开 Cursor 和 Codex 的“实际生效”：Cursor 的项目条目遮蔽了用户条目，而 Codex 会把两者合并。",
    },
  },
  files: {
    "~/.cursor/mcp.json": json({
      mcpServers: {
        wiki: { url: "https://wiki.example.com/mcp", headers: { Authorization: "Bearer wk_demo6c1f08e2b9" } },
        browser: { command: "npx", args: ["@playwright/mcp"] },
      },
    }),
    "./.cursor/mcp.json": json({ mcpServers: { wiki: { url: "https://old-wiki.example.com/mcp" } } }),
    "~/.codex/config.toml": `[projects."/home/dev/shop"]
trust_level = "trusted"

[mcp_servers.postgres]
command = "uvx"
args = ["postgres-mcp", "--access-mode=restricted"]
env = { PGDATABASE = "scratch", PGPASSWORD = "pg_demo81d6e0b4a7" }

[mcp_servers.docs]
url = "https://docs.example.com/mcp"
`,
    "./.codex/config.toml": `# Only what differs for this project.
[mcp_servers.postgres]
startup_timeout_sec = 60
env = { PGDATABASE = "shop" }
`,
  },
};
