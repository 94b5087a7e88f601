import type { ReactElement } from "react";
import { type FormExtensions, FormExtensionsContext } from "../form/form-extensions.ts";
import ServerPanel, { type ServerPanelProps } from "../form/server-panel.tsx";
import FieldNotes from "../insights/field-notes.tsx";
import FormNotes from "../insights/form-notes.tsx";
import VariableInstead from "../insights/variable-instead.tsx";

const EXTENSIONS: FormExtensions = { FormNotes, FieldNotes, SecretActions: VariableInstead };

/** The form for a server in a config file, which also speaks of variables and problems. */
export default function FilePanel(props: ServerPanelProps): ReactElement {
  return (
    <FormExtensionsContext.Provider value={EXTENSIONS}>
      <ServerPanel {...props} />
    </FormExtensionsContext.Provider>
  );
}
