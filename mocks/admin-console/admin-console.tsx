import { agentServerBackend, McpSettingsEditor } from "mcp-settings-editor";
import { type ReactElement, useState } from "react";
import { LOGIN_TOKEN, PLATFORM_URL, platformFetch } from "./platform.ts";
import { TEXT } from "./text.ts";

const SWITCHES = ["viewer", "expired", "dark", "chinese"] as const;

/** A host that knows the editor only by its public imports. */
export function AdminConsole(): ReactElement {
  const [switches, setSwitches] = useState({
    viewer: false,
    expired: false,
    dark: matchMedia("(prefers-color-scheme: dark)").matches,
    chinese: navigator.language.startsWith("zh"),
  });
  const [activity, setActivity] = useState<{ id: number; line: string }[]>([]);
  const [isDirty, setDirty] = useState(false);
  const locale = switches.chinese ? "zh-CN" : "en";
  const theme = switches.dark ? "dark" : "light";
  const text = TEXT[locale];
  const note = (line: string): void => setActivity((old) => [{ id: old.length, line }, ...old]);

  return (
    <div className="console" lang={locale} style={{ colorScheme: theme }}>
      <header>
        <strong>{text.title}</strong>
        <span role="status">{isDirty && text.unsaved}</span>
        <a href="./">{text.back}</a>
      </header>
      <aside>
        <p>{text.intro}</p>
        <fieldset>
          <legend>{text.settings}</legend>
          {SWITCHES.map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={switches[name]}
                onChange={({ target }) => setSwitches({ ...switches, [name]: target.checked })}
              />
              {text[name]}
            </label>
          ))}
        </fieldset>
        <h2>{text.activity}</h2>
        <ul>
          {activity.slice(0, 8).map(({ id, line }) => (
            <li key={id}>{line}</li>
          ))}
          {activity.length === 0 && <li>{text.quiet}</li>}
        </ul>
      </aside>
      <main>
        <McpSettingsEditor
          className="mcp-panel"
          backend={agentServerBackend({
            url: PLATFORM_URL,
            label: "platform.example.com",
            fetch: platformFetch,
            headers: async () => ({ "X-Session-API-Key": switches.expired ? "expired" : LOGIN_TOKEN }),
          })}
          theme={theme}
          locale={locale}
          readOnly={switches.viewer}
          transports={["http", "sse"]}
          features={{ registry: false, oauth: false }}
          onChange={(change) => note(text.changed(change))}
          onError={({ code }) => note(text.failed(code))}
          onDirtyChange={setDirty}
        />
      </main>
    </div>
  );
}
