import { type BaseParser, type ILookaheadStrategy, type IOrAlt, LLkLookaheadStrategy } from "chevrotain";

type AlternationOptions = Parameters<ILookaheadStrategy["buildLookaheadForAlternation"]>[0];
type OptionalOptions = Parameters<ILookaheadStrategy["buildLookaheadForOptional"]>[0];

/** Builds each lookahead table on first use. Building them all would be most of the parser's start-up time. */
export class LazyLookahead extends LLkLookaheadStrategy {
  override buildLookaheadForAlternation(
    options: AlternationOptions,
  ): (alternatives?: IOrAlt<unknown>[]) => number | undefined {
    let decide: ((this: BaseParser, alternatives?: IOrAlt<unknown>[]) => number | undefined) | undefined;
    const build = (): NonNullable<typeof decide> => super.buildLookaheadForAlternation(options);
    return function (this: BaseParser, alternatives) {
      decide ??= build();
      return decide.call(this, alternatives);
    };
  }

  override buildLookaheadForOptional(options: OptionalOptions): () => boolean {
    let decide: ((this: BaseParser) => boolean) | undefined;
    const build = (): NonNullable<typeof decide> => super.buildLookaheadForOptional(options);
    return function (this: BaseParser) {
      decide ??= build();
      return decide.call(this);
    };
  }
}
