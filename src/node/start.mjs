// `npm start`: builds the page and the command if their sources are newer, then runs the command.
// Plain JavaScript, because it runs before anything is built.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const BUILDS = [
  { configFile: "vite.config.ts", output: "dist/page/index.html" },
  { configFile: "vite.cli.config.ts", output: "dist/cli/main.js" },
];

const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const sources = readdirSync("src", { recursive: true }).map((name) => join("src", name));
const inputs = [...sources, "index.html", "package.json", "package-lock.json"];

for (const { configFile, output } of BUILDS) {
  if (Math.max(...[...inputs, configFile].map(modifiedAt)) < modifiedAt(output)) continue;
  console.error(`Building ${output} ...`);
  const build = ["node_modules/vite/bin/vite.js", "build", "--config", configFile, "--logLevel", "error"];
  if (spawnSync(process.execPath, build, { stdio: "inherit" }).status !== 0) process.exit(1);
}

const command = pathToFileURL("dist/cli/main.js");
// npm runs scripts in the package's folder, and says here where the user was.
process.chdir(process.env.INIT_CWD ?? ".");
await import(command);
