// Node 20 cannot load TypeScript by itself.
import { runnerImport } from "vite";

await runnerImport("./tests/bench/main.ts");
