import { dictionary } from "../editor/i18n/dictionary.ts";

export const pageText = dictionary("page", {
  title: "MCP settings",
  connect: "Connect a backend",
  disconnect: "Disconnect",
  theme: "Theme",
  themes: { system: "Auto", light: "Light", dark: "Dark" },
  language: "Language",
});
