import { semanticError } from "../../values/errors.js";
import { declaredCharacters, declaredDecimal } from "../../values/type-parser.js";
import type { Column, HiveType } from "../../values/types.js";
import { meanings, type Rule } from "./grammar.js";
import { TermGrammar } from "./terms.js";

const SIMPLE_TYPES = meanings({
  BOOLEAN: "boolean",
  TINYINT: "tinyint",
  SMALLINT: "smallint",
  INT: "int",
  INTEGER: "int",
  BIGINT: "bigint",
  FLOAT: "float",
  STRING: "string",
  BINARY: "binary",
  DATE: "date",
  TIMESTAMP: "timestamp",
});

const UNSUPPORTED_TYPES = {
  TIMESTAMPLOCALTZ: "TIMESTAMP WITH LOCAL TIME ZONE",
  "TIMESTAMP WITH LOCAL": "TIMESTAMP WITH LOCAL TIME ZONE",
};

export abstract class TypeGrammar extends TermGrammar {
  protected readonly primitiveType = this.rule((): HiveType => {
    this.refuse(UNSUPPORTED_TYPES);
    return this.choose<HiveType>(
      {
        DECIMAL: this.decimal,
        DEC: this.decimal,
        NUMERIC: this.decimal,
        CHAR: () => this.characters("char"),
        VARCHAR: () => this.characters("varchar"),
        "DOUBLE PRECISION": () => ({ kind: "double" }),
        DOUBLE: () => ({ kind: "double" }),
        DATETIME: () => {
          throw semanticError(10099, "DATETIME type isn't supported yet. Please use DATE or TIMESTAMP instead");
        },
      },
      () => ({ kind: this.oneOf(SIMPLE_TYPES) }),
    );
  });

  private readonly decimal = this.rule((): HiveType => {
    const size = this.after("(", () => {
      const digits = { precision: this.integer(), scale: this.after(",", () => this.integer()) };
      this.expect(")");
      return digits;
    });
    return declaredDecimal(size?.precision, size?.scale);
  });

  private characters(kind: "char" | "varchar"): HiveType {
    const length = this.parenthesized(() => this.integer());
    return declaredCharacters(kind, length);
  }

  protected readonly type: Rule<HiveType> = this.rule(() =>
    this.choose<HiveType>(
      {
        ARRAY: () => ({ kind: "array", element: this.angled(this.type) }),
        MAP: () =>
          this.angled(() => {
            const key = this.primitiveType();
            this.expect(",");
            return { kind: "map", key, value: this.type() };
          }),
        STRUCT: () => ({ kind: "struct", fields: this.angled(() => this.list(() => this.field())) }),
        UNIONTYPE: () => ({ kind: "uniontype", members: this.angled(() => this.list(this.type)) }),
      },
      this.primitiveType,
    ),
  );

  private field(): Column {
    const name = this.name();
    this.expect(":");
    const type = this.type();
    // Hive parses a field's comment and then drops it.
    this.after("COMMENT", this.string);
    return { name, type };
  }

  private angled<T>(body: () => T): T {
    this.expect("<");
    const result = body();
    this.expect(">");
    return result;
  }
}
