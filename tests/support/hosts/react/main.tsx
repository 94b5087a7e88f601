import { agentServerBackend, McpSettingsEditor } from "mcp-settings-editor";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";

function Host() {
  const [updated, setUpdated] = useState<string[]>([]);
  const [isDirty, setDirty] = useState(false);
  return (
    <form onSubmit={() => setUpdated(["the host's form was submitted"])}>
      <output data-testid="updated">{isDirty ? "unsaved" : updated.join()}</output>
      <McpSettingsEditor
        backend={agentServerBackend({ url: "/backend" })}
        style={{ height: 600, "--mcp-accent": "teal" }}
        onChange={(change) => setUpdated((old) => [...old, ...change.updated])}
        onDirtyChange={setDirty}
      />
    </form>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Host />
  </StrictMode>,
);
