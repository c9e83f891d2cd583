// The tools that a user writes, where an SDK brings none.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { z } from 'zod';

function runCommand({ command }) {
  const { stdout, stderr, status } = spawnSync('sh', ['-c', command], { encoding: 'utf8' });
  return { stdout, stderr, exitCode: status };
}

const readFile = ({ path }) => readFileSync(path, 'utf8');

function writeFile({ path, content }) {
  writeFileSync(path, content);
  return 'Written.';
}

function editFile({ path, old_string, new_string }) {
  const text = readFile({ path });
  if (!text.includes(old_string)) throw new Error('That text is not in the file.');
  return writeFile({ path, content: text.replace(old_string, new_string) });
}

const tool = (name, execute, ...keys) => {
  const parameters = z.object(Object.fromEntries(keys.map((key) => [key, z.string()])));
  return { name, description: name, parameters, execute };
};

export const OWN_TOOLS = [
  tool('run_command', runCommand, 'command'),
  tool('read_file', readFile, 'path'),
  tool('write_file', writeFile, 'path', 'content'),
  tool('edit_file', editFile, 'path', 'old_string', 'new_string'),
];
