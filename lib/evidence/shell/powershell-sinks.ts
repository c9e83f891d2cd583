import { bindParameters } from '../../model/cmdlets';

const WORD = /"[^"\n]{0,300}"|'[^'\n]{0,300}'|[^\s;|&(){}<>"']{1,300}(?![^\s;|&)}])/g;
const SINK = new RegExp(
  String.raw`\| ?(Out-File|Set-Content|Add-Content|Tee-Object)((?: {1,8}(?:${WORD.source})){1,12})`,
  'gi',
);

/** Rewrites as bash each stage of a pipe that writes a file, or that keeps a copy in a variable. */
export function withSinksAsBash(code: string): string {
  return code.replace(SINK, (whole: string, cmdlet: string, words: string) => {
    const {
      paths: [path],
      named,
    } = bindParameters(words.match(WORD) ?? []);
    if (path === undefined) return named.has('variable') ? '| cat' : whole;
    return /^tee/i.test(cmdlet) ? `| tee ${path}` : `| cat > ${path}`;
  });
}
