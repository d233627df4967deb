import { style } from "../../terminal/terminal.js";

/** Each cluster keeps one colour, so that a glance tells where something happens. */
export function paintCluster(name: string, clusters: readonly string[], text: string = name): string {
  const colours = [style.cyan, style.magenta, style.green, style.blue];
  return (colours[clusters.indexOf(name) % colours.length] ?? style.dim)(text);
}
