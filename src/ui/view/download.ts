/** Saves a scenario's text under the first words of its name. */
export function download(name: string | undefined, text: string): void {
  const link = document.createElement("a");
  const stem = name
    ?.toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.slice(0, 8)
    .join("-");
  link.download = `${stem ?? "scenario"}.yaml`;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  link.click();
  URL.revokeObjectURL(link.href);
}
