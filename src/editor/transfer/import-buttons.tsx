/** The ways to add servers without typing them. */
export function ImportButtons(): null {
  return null;
}
