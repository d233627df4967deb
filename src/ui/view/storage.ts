// The browser's storage. It may be full or switched off, and the page then works without it.

/** `sessionStorage` lasts as long as its tab. */
type Area = "sessionStorage" | "localStorage";

/** A static site may share its origin with other pages. */
const PREFIX = "hivesim ";

export function load<T>(area: Area, key: string): T | undefined {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function save(area: Area, key: string, value: unknown): void {
  try {
    // An old value must not outlive a new one that does not fit.
    window[area].removeItem(PREFIX + key);
    window[area].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // The address still holds the scenario.
  }
}
