import { editDocument, parseDocument } from "../../src/formats/document.ts";

export const set = (path, value) => ({ op: "set", path: path.split("/"), value });
export const remove = (path) => ({ op: "remove", path: path.split("/") });
export const rename = (path, to) => ({ op: "rename", path: path.split("/"), to });

export const editorOf =
  (syntax) =>
  (text, ...edits) =>
    editDocument(parseDocument(text, syntax), edits).text;

export function faultOf(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
}
