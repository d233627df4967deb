import type { Backend } from "./backend.js";

export interface SequenceSql {
  readonly table: string;
  readonly select: string;
  readonly update: string;
}

/** A row of SEQUENCE_TABLE, by the name of Hive's model class. */
export function modelSequence(model: string): SequenceSql {
  const name = `'org.apache.hadoop.hive.metastore.model.${model}'`;
  return {
    table: "SEQUENCE_TABLE",
    select: `SELECT coalesce(max(NEXT_VAL), 1) FROM SEQUENCE_TABLE WHERE SEQUENCE_NAME = ${name}`,
    update: `INSERT OR REPLACE INTO SEQUENCE_TABLE VALUES (${name}, ?)`,
  };
}

/** The next id, in a cell of a new backend that only this writes. */
export class Sequence {
  private cached: number | undefined = 1;
  private isStored = true;

  constructor(
    private readonly backend: Backend,
    private readonly sql: SequenceSql,
  ) {}

  get next(): number {
    this.cached ??= this.backend.value<number>(this.sql.select) as number;
    return this.cached;
  }

  /** Gives the first of `count` fresh ids. */
  take(count = 1): number {
    const first = this.next;
    this.cached = first + count;
    this.isStored = false;
    return first;
  }

  flush(): void {
    if (this.isStored) return;
    this.isStored = true;
    this.backend.run(this.sql.update, this.cached);
  }

  dropCache(): void {
    this.flush();
    this.cached = undefined;
  }
}
