import { type ClipboardEvent, useCallback } from "react";
import { useFormContext } from "react-hook-form";
import { type FormValues, nameOfRow, type Row, typedSecret } from "./form-values.ts";

export type PairsName = "env" | "headers" | "authHeaders";

/** Turns `NAME=value` or `Name: value` lines, pasted into a row's name, into rows. A name already there gets the new value. */
export function usePastedPairs(
  group: PairsName,
  replace: (rows: Row[]) => void,
): (event: ClipboardEvent, index: number) => void {
  const { getValues } = useFormContext<FormValues>();
  return useCallback(
    (event, index) => {
      const lines = event.clipboardData.getData("text").matchAll(/^\s*([^\s=:]+) *[=:] *(.*?)\s*$/gm);
      const pasted = new Map(Array.from(lines, ([, name = "", value = ""]) => [name, value]));
      if (pasted.size === 0) return;
      event.preventDefault();
      const rows = getValues(group).filter((row, at) => at !== index || row.storedName !== undefined || nameOfRow(row));
      const updated = rows.map((row): Row => {
        const text = pasted.get(row.name);
        pasted.delete(row.name);
        return text === undefined ? row : { ...row, value: { ...row.value, mode: "type", text } };
      });
      replace([...updated, ...Array.from(pasted, ([name, text]) => ({ name, value: typedSecret(text) }))]);
    },
    [group, getValues, replace],
  );
}
