/** The connection that a step has unless it names another. */
export const MAIN_CONNECTION = "main";

export function connectionKey(cluster: string, name: string = MAIN_CONNECTION): string {
  return `${cluster} ${name}`;
}
