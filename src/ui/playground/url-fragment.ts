// What the page's address can hold: the name of a lesson, or the text of a scenario. It is after the `#`,
// so no server ever sees it.
import { deflate, inflate } from "../view/deflate.js";

interface Lesson {
  /** The name of the lesson's file, without the extension. */
  readonly id: string;
  readonly name: string;
  readonly text: string;
}

/** The bundler replaces this with the files of scenarios/lessons. */
declare const BUNDLED_LESSONS: readonly Lesson[];

const BLANK: Lesson = {
  id: "blank",
  name: "Start from scratch",
  text: `name: My scenario
about: A database and its replica. Go to the end, then type HiveQL under either cluster, or edit the scenario.
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for' = 'dr');
      CREATE TABLE sales.orders (id INT, item STRING);
      INSERT INTO sales.orders VALUES (1, 'tea');
  - { policy: dr, database: sales, every: 10m }
  - note: The policy runs every ten minutes, so move the clock to replicate what you type.
    replicate: dr
`,
};

export const LESSONS = [...BUNDLED_LESSONS, BLANK];

const MAX_SHARED_BYTES = 1_000_000;
const TOO_LARGE = "A link holds at most 1 MB of scenario.";

export async function readAddress(): Promise<{ text: string; problem?: string }> {
  const [, key, value = ""] = /^#(\w+)=(.*)$/.exec(location.hash) ?? [];
  const lesson = LESSONS.find(({ id }) => id === value);
  const { text } = lesson ?? LESSONS[0] ?? BLANK;
  if (key !== "scenario") return { text, problem: key && !lesson ? "There is no such lesson." : undefined };
  try {
    return { text: await inflate(value, MAX_SHARED_BYTES) };
  } catch (error) {
    return { text, problem: error instanceof RangeError ? TOO_LARGE : "The link is damaged. Was it cut short?" };
  }
}

/** Puts the scenario into the address, so that a reload loses nothing. Gives the reason if it cannot. */
export async function writeAddress(text: string): Promise<string | undefined> {
  if (new Blob([text]).size > MAX_SHARED_BYTES) return `${TOO_LARGE} Download it instead.`;
  const lesson = LESSONS.find((found) => found.text === text);
  history.replaceState(null, "", lesson ? `#lesson=${lesson.id}` : `#scenario=${await deflate(text)}`);
  return undefined;
}
