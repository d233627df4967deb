// The compactor's and the upgrade's changes to files and to the transaction tables, none of which a reader should notice.

export type Maintainer = "worker" | "cleaner" | "initiator" | "upgrade" | "upgrade-without-compaction";

/** Called just before a change. What it returns is called just after. Neither may change anything. */
export type MaintenanceObserver = (by: Maintainer) => () => void;

export function maintain(observers: readonly MaintenanceObserver[], by: Maintainer, change: () => void): void {
  const afterwards = observers.map((observer) => observer(by));
  change();
  for (const observe of afterwards) observe();
}
