import { readFileSync } from "node:fs";
import { resolve } from "node:path";

/** Real users' files, vectors and recordings are not ours to ship, so they stay outside the checkout. */
export const fixturePath = (...parts) => resolve(process.env.MCP_SETTINGS_FIXTURES ?? "../shared", ...parts);
export const readFixture = (...parts) => readFileSync(fixturePath(...parts), "utf8");
export const readJsonFixture = (...parts) => JSON.parse(readFixture(...parts));
