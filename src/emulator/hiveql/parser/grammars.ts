import type { GrammarName } from "../../versions/profile.js";
import type { Statement } from "../ast/statement.js";
import { assertHive1Grammar } from "./hive-1-grammar.js";

/** There is one parser. Each grammar refuses what that parser accepts and its own version would not. */
export const GRAMMAR_CHECKS: Record<GrammarName, (statement: Statement) => void> = {
  "hive-1.2": assertHive1Grammar,
  "hive-3.1": () => {},
};
