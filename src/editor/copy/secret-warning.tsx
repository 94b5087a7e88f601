import type { ReactElement } from "react";
import type { Copy } from "../../formats/copy.ts";
import { Notice } from "../controls/notice.tsx";
import { useText } from "../i18n/dictionary.ts";
import { usePlaceName } from "../transfer/notes.tsx";
import type { Mode } from "./plan-copy.ts";
import { copyText } from "./text.ts";

interface SecretWarningProps {
  copies: readonly Copy[];
  file: string;
  mode: Mode;
  usesVariables: boolean;
  onChange(usesVariables: boolean): void;
}

/** Warns of literal secrets on their way into a project's file, and offers variables in their place (FILE-10). */
export function SecretWarning(props: SecretWarningProps): ReactElement | null {
  const { copies, file, mode, usesVariables, onChange } = props;
  const text = useText(copyText).secrets;
  const placeName = usePlaceName();
  if (copies.every(({ exposed }) => exposed.length === 0)) return null;

  const variables = [...new Set(copies.flatMap(({ safer }) => safer?.variables ?? []))];
  const places = copies.flatMap(({ key, exposed, safer }) =>
    (usesVariables && safer ? safer.exposed : exposed).map((path) => text.place(key, placeName(path))),
  );
  return (
    <Notice tone={places.length > 0 ? "warning" : "info"}>
      <p aria-live="polite">{places.length > 0 ? text.exposed(file, places) : text.safe(file)}</p>
      {variables.length === 0 && <p>{text.noVariables}</p>}
      {variables.length > 0 && (
        <label className="check">
          <input type="checkbox" checked={usesVariables} onChange={({ target }) => onChange(target.checked)} />
          {text.useVariables}
        </label>
      )}
      {usesVariables && (
        <p>
          {text.setThem(variables)} {mode === "move" && text.givenUp}
        </p>
      )}
    </Notice>
  );
}
