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

export const FIRST_LESSON = LESSONS[0] ?? BLANK;

export function lessonWith(text: string): Lesson | undefined {
  return LESSONS.find((lesson) => lesson.text === text);
}
