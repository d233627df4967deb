import { expect, test } from "vitest";
import { defineCommands } from "../../src/cli/main.js";

const INTRODUCTION = `# Options

This page lists the arguments and options of every command, as \`hivesim help COMMAND\` does. \`npm run options\` writes it from the commands' definitions. [Command line](cli.md) says what the commands have in common.
`;

/** A help text begins in lower case, and has no Markdown. */
function sentenceOf(text) {
  const marked = text.replace(/--[\w-]+|hivesim (run|merge)/g, "`$&`").replace(/"([^"]*)"/g, "`$1`");
  return `${marked[0].toUpperCase()}${marked.slice(1)}.`;
}

function sectionOf(command) {
  const help = command.createHelp();
  const rows = [
    ...command.registeredArguments.map((argument) => [help.argumentTerm(argument), help.argumentDescription(argument)]),
    ...command.options.map((option) => [help.optionTerm(option), help.optionDescription(option)]),
  ];
  return [
    `## ${command.name()}\n`,
    `\`${help.commandUsage(command)}\`\n`,
    `${sentenceOf(command.description())}\n`,
    "| Argument or option | Meaning |",
    "|---|---|",
    ...rows.map(([term, description]) => `| \`${term}\` | ${sentenceOf(description)} |`),
    "",
  ].join("\n");
}

test("docs/options.md is current (npm run options writes it)", async () => {
  const sections = defineCommands().commands.map(sectionOf);
  await expect([INTRODUCTION, ...sections].join("\n")).toMatchFileSnapshot("../../docs/options.md");
});
