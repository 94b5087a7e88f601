import { type DemoMachine, json } from "./machine.ts";

const skill = (folder: string, description: string): [string, string] => [
  `./skills/${folder}/SKILL.md`,
  `---\nname: ${folder.split("/").at(-1)}\ndescription: ${description}\n---\n`,
];

export const skills: DemoMachine = {
  id: "skills",
  text: {
    en: {
      name: "DeerFlow with skills",
      hint: "Open Skills, switch one and reset it: only that line of the file changes.",
    },
    "zh-CN": { name: "带技能的 DeerFlow", hint: "打开“技能”，切换一个再恢复默认：文件中只有那一行会变。" },
  },
  env: { SEARCH_KEY: "sk_demo3e9a57d1c4" },
  files: {
    "./extensions_config.json": json({
      mcpServers: {
        search: { type: "stdio", command: "npx", args: ["search-mcp"], env: { API_KEY: "$SEARCH_KEY" } },
        docs: { type: "http", url: "https://docs.example.com/mcp", headers: { Authorization: "Bearer $DOCS_TOKEN" } },
      },
      skills: { "slide-deck": { enabled: false }, "release-notes": { enabled: true } },
    }),
    ...Object.fromEntries([
      skill("public/deep-research", "Plans a search, reads the sources and writes a cited report."),
      skill("public/slide-deck", "Turns an outline into slides."),
      skill("custom/stock-report", "Sums up the shop’s stock by warehouse."),
      skill("drafts/release-notes", "Writes release notes from merged changes."),
      skill("drafts/translate", "Translates product pages."),
    ]),
    "./skills/custom/half-done/SKILL.md": "# No front matter yet\n",
  },
};
