import { type DemoMachine, json } from "./machine.ts";

export const problems: DemoMachine = {
  id: "problems",
  text: {
    en: {
      name: "Why won’t it start?",
      hint: "A typo, an unset variable, another agent’s syntax, a secret in git and a broken file. Start at Problems.",
    },
    "zh-CN": {
      name: "为什么启动不了？",
      hint: "拼写错误、未设置的变量、别家的语法、进了 git 的密钥，还有一个损坏的文件。从“问题”开始看。",
    },
  },
  env: { WIKI_TOKEN: "wk_demo6c1f08e2b9", TICKETS_KEY: "tk_demo27c5f39e81" },
  tracked: ["./.vscode/mcp.json"],
  files: {
    "~/.cursor/mcp.json": json({
      mcpServers: {
        notes: { commnad: "npx", args: ["notes-mcp"] },
        wiki: { url: "https://wiki.example.com/mcp", headers: { Authorization: "Bearer ${WIKI_TOKEN}" } },
        browser: { command: "npx", args: ["@playwright/mcp"] },
      },
    }),
    "./.vscode/mcp.json": json({
      servers: {
        metrics: { type: "stdio", command: "metrics-mcp", env: { API_KEY: "${env:METRICS_KEY}" } },
        tickets: { type: "stdio", command: "tickets-mcp", env: { TICKETS_KEY: "tk_demo27c5f39e81" } },
      },
    }),
    "~/.gemini/settings.json": '{\n  "mcpServers": {\n    "docs": { "url": "https://docs.example.com/mcp" }\n}\n',
  },
};
