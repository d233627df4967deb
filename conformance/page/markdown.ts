const MOST_CHARACTERS = 160;

/** Text that stays text in a cell. */
export const plain = (text: string): string => text.replace(/[\\`*_<>[\]|]/g, "\\$&").replace(/\s+/g, " ");

/** Cut short if it is long. */
export function code(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  const shown = line.length > MOST_CHARACTERS ? `${line.slice(0, MOST_CHARACTERS)}…` : line;
  const escaped = shown.replaceAll("|", "\\|").replace(/\p{Cc}/gu, "·");
  return escaped.includes("`") ? `\`\`\` ${escaped} \`\`\`` : `\`${escaped}\``;
}

export function table(headings: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const line = (cells: readonly (string | number)[]): string => `| ${cells.join(" | ")} |`;
  return [line(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(line)].join("\n");
}

/** From docs/ to a scenario, named by its file. */
export const link = (path: string): string => `[${path.replace(/^.*\/|\.yaml$/g, "")}](../${path})`;
