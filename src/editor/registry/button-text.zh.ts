import type { registryButtonText } from "./button-text.ts";

export default { id: "registry-button", text: { label: "注册表" } } satisfies typeof registryButtonText;
