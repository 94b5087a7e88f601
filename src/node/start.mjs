// `npm start`: builds the page and the command if their sources are newer, then runs the command.
// Plain JavaScript, because it runs before anything is built.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const BUILDS = [
  { mode: "production", output: "dist/page/index.html" },
  { mode: "cli", output: "dist/cli/main.js" },
];

const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const sources = readdirSync("src", { recursive: true }).map((name) => join("src", name));
const inputs = [...sources, "index.html", "package.json", "package-lock.json", "vite.config.ts"];

for (const { mode, output } of BUILDS) {
  if (Math.max(...inputs.map(modifiedAt)) < modifiedAt(output)) continue;
  console.error(`Building ${output} ...`);
  const build = ["node_modules/vite/bin/vite.js", "build", "--mode", mode, "--logLevel", "error"];
  if (spawnSync(process.execPath, build, { stdio: "inherit" }).status !== 0) process.exit(1);
}

const command = pathToFileURL("dist/cli/main.js");
// npm runs scripts in the package's folder, and says here where the user was.
process.chdir(process.env.INIT_CWD ?? ".");
await import(command);
