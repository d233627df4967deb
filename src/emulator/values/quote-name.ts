/** An identifier as HiveQL, whatever characters it has. */
export function quoteName(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}
