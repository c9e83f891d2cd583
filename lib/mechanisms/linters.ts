/** Whether the tool whose words gave a failure is a linter, whatever the script that ran it is called. */
export const isLinter = (tool: string | undefined): boolean => /lint|biome|ruff|flake/.test(tool ?? '');
