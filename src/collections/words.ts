/** The set of the words in a text, so that a long list of names needs no quotes and commas. */
export function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}
