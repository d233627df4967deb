import fc from "fast-check";
import { Rng } from "../../../src/fuzz/generator/rng.js";

export const seededRng = (seed) => new Rng(fc.sample(fc.gen(), { seed, numRuns: 1, unbiased: true })[0]);
