// Light or dark. The page follows the system until the user chooses.
import { load, save } from "./storage.js";

let theme = load<string>("localStorage", "theme");

/** Gives the chosen theme to the page, and to the report in its frame, which has styles of its own. */
export function applyTheme(): void {
  const frames = Array.from(document.querySelectorAll("iframe"), (frame) => frame.contentDocument);
  for (const page of [document, ...frames]) page?.documentElement.style.setProperty("color-scheme", theme ?? null);
}

export function switchTheme(): void {
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  theme = isDark ? "light" : "dark";
  save("localStorage", "theme", theme);
  applyTheme();
}
