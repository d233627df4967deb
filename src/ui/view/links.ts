// How each replica stands, and which one the stage shows unless the user has chosen.
import { plural } from "../../collections/plural.js";
import type { LinkView, Recording, ReplJobSpan } from "../../scenario/record/recording.js";

export interface Standing {
  readonly tone: "good" | "warn" | "differs";
  readonly text: string;
}

export function standingOf({ lag, differences }: LinkView): Standing {
  const outOfScope = differences.filter(({ isOutOfScope }) => isOutOfScope).length;
  const differing = differences.length - outOfScope;
  const behind = [
    lag === undefined && "not yet bootstrapped",
    lag && `${plural(lag, "event")} behind`,
    lag === 0 && differing > 0 && `${plural(differing, "table")} ${differing === 1 ? "differs" : "differ"}`,
  ].find(Boolean);
  const left = outOfScope > 0 ? `${plural(outOfScope, "table")} out of scope` : undefined;
  if (behind) return { tone: "differs", text: left ? `${behind}, ${left}` : behind };
  return left ? { tone: "warn", text: left } : { tone: "good", text: "same tables, no lag" };
}

/** The load into the link's replica that is under way. */
export function loadAt({ jobs }: Recording, at: number, { to, into }: LinkView): ReplJobSpan | undefined {
  return jobs.findLast(
    ({ action, cluster, database = into, first, last = Number.POSITIVE_INFINITY }) =>
      action === "load" && cluster === to && database === into && first <= at && at < last,
  );
}

/** Gives the link that is being loaded, or else the one that is furthest behind. */
export function mostTelling(run: Recording, at: number, links: readonly LinkView[]): LinkView | undefined {
  const weightOf = (link: LinkView): number => (link.lag ?? 0) + (standingOf(link).tone === "differs" ? 1 : 0);
  return links.find((link) => loadAt(run, at, link)) ?? links.toSorted((a, b) => weightOf(a) - weightOf(b)).at(-1);
}
