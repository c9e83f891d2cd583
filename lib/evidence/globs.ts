/** Pieces are found in order, with no going back, so no pattern can take long. */
function matchesName(pattern: string, name: string): boolean {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined) return name === first;
  let at = name.startsWith(first) ? first.length : Infinity;
  for (const piece of pieces) at = name.includes(piece, at) ? name.indexOf(piece, at) + piece.length : Infinity;
  return at <= name.length - last.length && name.endsWith(last);
}

const CHOICES = /\{([^{}]{1,200})\}/;

/** Whether `path` is one that a pattern with `*`, one `**` or up to two `{a,b}` stands for. False for one with none. */
export function matchesPattern(pattern: string, path: string): boolean {
  if (!pattern.includes(',')) return matchesStars(pattern, path);
  const spelledOut = (one: string): string[] =>
    CHOICES.exec(one)?.[1]!
      .split(',', 12)
      .map((choice) => one.replace(CHOICES, () => choice)) ?? [one];
  const patterns = spelledOut(pattern).flatMap(spelledOut).slice(0, 32);
  return patterns.some((one) => (one !== pattern && one === path) || matchesStars(one, path));
}

function matchesStars(pattern: string, path: string): boolean {
  if (!pattern.includes('*')) return false;
  const [wanted, names] = [pattern.split('/'), path.split('/')];
  const anyFolders = wanted.indexOf('**');
  if (anyFolders >= 0 && names.length >= wanted.length - 1)
    names.splice(anyFolders, names.length - wanted.length + 1, '');
  return names.length === wanted.length && wanted.every((one, at) => matchesName(one, names[at]!));
}
