import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The system's Chromium: the one that MCP_SETTINGS_CHROMIUM names, or else the first on PATH. */
export function launchOptions() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.MCP_SETTINGS_CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or set MCP_SETTINGS_CHROMIUM to its path.");
  return { executablePath, args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"] };
}
