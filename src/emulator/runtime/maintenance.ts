// The compactor's and the upgrade's changes to files and to the transaction tables, none of which a reader should notice.

export type Maintainer = "worker" | "cleaner" | "initiator" | "upgrade";

/**
 * Called just before a change. What it returns is called just after. Neither may change anything.
 * `skipsCompaction` tells that an upgrade goes without the compaction that it needs.
 */
export type MaintenanceObserver = (by: Maintainer, skipsCompaction: boolean) => () => void;

export function maintain(
  observers: readonly MaintenanceObserver[],
  by: Maintainer,
  change: () => void,
  skipsCompaction = false,
): void {
  const afterwards = observers.map((observer) => observer(by, skipsCompaction));
  change();
  for (const observe of afterwards) observe();
}
