import { createRoot } from "react-dom/client";
import { workspaceBackend } from "../backends/workspace.ts";
import { App } from "./app.tsx";
import { takeLaunchToken } from "./location.ts";

const token = takeLaunchToken();
const workspace = token === undefined ? undefined : workspaceBackend({ url: ".", token });

// Opening a new launch link in the same tab changes only the fragment.
window.addEventListener("hashchange", () => location.hash.includes("token=") && location.reload());

createRoot(document.getElementById("root") as HTMLElement).render(<App workspace={workspace} />);
