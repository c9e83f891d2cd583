// Keeps an agent's database as a fixture, trimmed as its other records are. It needs the sqlite3 program.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { decoded, objects, type Fields } from '../../../lib/formats/common/fields';
import type { Agent } from '../agents/agent';
import { withPlainPaths } from '../paths';
import { folder, home } from '../stage';
import { shortened } from './record';

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

function trimmed(column: string, text: string): string {
  const value = decoded(withPlainPaths(text, folder));
  if (typeof value === 'string') return value;
  return JSON.stringify(shortened(column, value) ?? {}, shortened);
}

export function recordDatabase({ path, tables }: NonNullable<Agent['database']>, target: string): void {
  const run = (input: string): Fields[] => {
    const printed = execFileSync('sqlite3', ['-bail', '-json', join(home, path)], { input, maxBuffer: 1e8 });
    return objects(decoded(printed.toString()));
  };
  const statements = run("SELECT name FROM sqlite_schema WHERE type = 'table'").flatMap(({ name }) => {
    if (!tables.includes(String(name))) return `DELETE FROM "${name}"`;
    return run(`SELECT rowid AS place, * FROM "${name}"`).map(({ place, ...row }) => {
      const texts = Object.entries(row).filter(([, value]) => typeof value === 'string');
      const changes = texts.map(([column, text]) => `"${column}" = ${quoted(trimmed(column, String(text)))}`);
      return `UPDATE "${name}" SET ${changes.join(', ')} WHERE rowid = ${place}`;
    });
  });
  mkdirSync(target, { recursive: true });
  // A fresh copy holds nothing that was deleted, and small pages keep it small.
  statements.push('PRAGMA page_size = 512', `VACUUM INTO ${quoted(join(target, basename(path)))}`);
  run(`${statements.join(';\n')};`);
}
