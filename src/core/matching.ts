/** The items whose text has every word of the search, in any case. */
export function matching<T>(items: readonly T[], search: string, textOf: (item: T) => string): T[] {
  const words = search.toLowerCase().split(/\s+/);
  return items.filter((item) => {
    const text = textOf(item).toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
