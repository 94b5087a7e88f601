import { createRoot } from "react-dom/client";
import { createRegistryMock } from "../index.ts";
import { Demo } from "./demo.tsx";
import { fetchFrom } from "./network.ts";

const registryUrl = "https://registry.example.com";

// No service worker, so that any static host will do; and whatever no mock answers fails instead of leaving the tab.
window.fetch = fetchFrom(createRegistryMock({ url: registryUrl }).handlers);
// The mock provider has no sign-in page to open, and consents by itself.
window.open = () => null;

createRoot(document.getElementById("root") as HTMLElement).render(<Demo options={{ registryUrl }} />);
