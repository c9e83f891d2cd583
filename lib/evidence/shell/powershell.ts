// The PowerShell that agents write around a check, rewritten as bash. Where statuses differ, exits.ts has the rule.

import { parse } from 'unbash';
import { any } from '../../model/text';
import type { Step } from './plan';
import { withSinksAsBash } from './powershell-sinks';
import { byStatement, statementsOf } from './powershell-statements';

const REWRITES: readonly (readonly [RegExp, string])[] = [
  [/`\r?\n/g, ' '],
  [/\\/g, '/'],
  [/`/g, ''],
  [/\$\((\$(?:env:)?\w+|\$\?)\)/gi, '$1'],
  // An expression in a text, such as `$($files.Count)`, runs no program.
  [/\$\((?=[[($])(?:[^()]|\((?:[^()]|\([^()]{0,200}\)){0,200}\)){0,200}\)/g, '$$VALUE'],
  [/\$env:(\w+) ?= ?/gi, 'export $1='],
  [/\$env:(\w+)/gi, '$$$1'],
  [
    /= ?Join-Path (\$\w+|"[^"\n]{0,300}") ("[^"\n]{0,300}"|'[^'\n]{0,300}'|[\w./-]{1,300})(?= ?(?:[;\r\n]|$))/gi,
    '= $1/$2',
  ],
  [/\$LASTEXITCODE\b/gi, '$$LASTEXITCODE'],
  // It prints as True or False, so only a condition can read it as a status.
  [/\$\?/g, '$$SUCCEEDED'],
  // A value that stands alone is printed.
  [/(^|[;\n{] ?)("[^"\n;{]*"|'[^'\n;{]*'|\$\w+)(?= ?(?:[;\n}|]|$))/g, '$1echo $2'],
  [
    /(^|[;\n{] ?)\$(\w+) ?= ?(?:& )?(?!(?:if|for|foreach|while|do|switch|try)[ ({])([a-z.](?:"[^"\n;{]*"|'[^'\n;{]*'|\{[^{}\n;]{0,300}\}|[^"'\n;{}]){0,500})(?=[;\n}]|$)/gi,
    '$1$2=$$($3)',
  ],
  [/(^|[;\n{] ?)\$(\w+) ?= ?@?\((?:& )?(?=[a-z.])/gi, '$1$2=$$('],
  [/(^|[;\n{] ?)\$(\w+) ?= ?/g, '$1$2='],
  [/\*>&1/g, '2>&1'],
  [/\*>/g, '&>'],
  [/> ?\$null\b/gi, '>/dev/null'],
  [/(^|[;\n(|{] ?|&& )& /g, '$1'],
  [/\bif ?\(\$SUCCEEDED\)/gi, 'if ($? -eq 0)'],
  [/\bif ?\((?:-not |!)\$SUCCEEDED\)/gi, 'if ($? -ne 0)'],
  [/\bif ?\(\$LASTEXITCODE\)/gi, 'if ($$LASTEXITCODE -ne 0)'],
  // A block may end in a semicolon or a line break already, and bash allows no second semicolon.
  [/\bif ?\((\$(?:\?|\w+) -(?:eq|ne|gt) 0)\)\s?\{([^{}]{0,500})\}/gi, 'if [ $1 ]; then $2\nfi'],
  [/\nfi\s?else ?\{([^{}]{0,500})\}/gi, '\nelse $1\nfi'],
  [/\btry ?\{([^{}]{0,2000})\}\s?finally ?\{([^{}]{0,500})\}/gi, '{ $1\n$2\n}'],
  [/((?:\bthen|\belse|[;\n]) {0,8})throw (?:"[^"\n]{0,300}"|'[^'\n]{0,300}')/gi, '$1exit 1'],
  [/\| ?(?:Select-Object|select) -Last (\d+)/gi, '| tail -n $1'],
  [/\| ?(?:Select-Object|select) -First (\d+)/gi, '| head -n $1'],
  [/\| ?(?:Select-String|sls)(?: -Pattern)? /gi, '| grep -iP '],
  [/\| ?Out-Null\b/gi, '| cat >/dev/null'],
  [/\| ?Out-(?:String|Host)\b(?: -Width \d+| -Stream)?/gi, '| cat'],
  [/\bGet-Content(?: -Path)? (\S{1,300}) -Tail (\d+)/gi, 'tail -n $2 $1'],
  [/\bGet-Content(?: -(?:Literal)?Path)? /gi, 'cat '],
  [/\b(?:Set-Location|chdir|cd)(?: -(?:Literal)?Path| \/d)? /gi, 'cd '],
  [/\bPush-Location(?: -Path)? /gi, 'pushd '],
  [/\bPop-Location\b/gi, 'popd'],
  [/\bWrite-(?:Host|Output) /gi, 'echo '],
];

/** The command with each here-string as a quoted number, and their texts. */
function withoutHereStrings(command: string): { code: string; texts: string[] } {
  const texts: string[] = [];
  const opening = /@(['"])\r?\n/g;
  let code = '';
  let from = 0;
  for (let found = opening.exec(command); found; found = opening.exec(command)) {
    const end = command.indexOf(`\n${found[1]}@`, opening.lastIndex - 1);
    if (end < 0) break;
    code += `${command.slice(from, found.index)}'\uE000${texts.length}'`;
    texts.push(command.slice(opening.lastIndex, end).replace(/\r$/, ''));
    from = opening.lastIndex = end + 3;
  }
  return { code: code + command.slice(from), texts };
}

const rewritten = (code: string): string =>
  withSinksAsBash(REWRITES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), code));

/** To bash, `try { a }` would be a program and its arguments. Its value may be assigned. */
const BARE_BLOCK =
  /(?:^|[;\n]) {0,40}(?:\w{1,40}=(?:\$\()?)?(?:try|catch|finally|(?:Measure|Invoke)-Command(?: -\w{1,12})?)\s?\{/i;

function asBash(code: string): string | undefined {
  const bash = rewritten(code);
  return BARE_BLOCK.test(bash) || parse(bash).errors?.length ? undefined : bash;
}

export function fromPowerShell(command: string): string {
  const { code, texts } = withoutHereStrings(command.replaceAll('\uE000', ''));
  const bash = asBash(code) ?? byStatement(code, asBash) ?? rewritten(code);
  return bash.replace(/\uE000(\d+)/g, (_, at: string) => texts[Number(at)]!.replaceAll("'", `'\\''`));
}

/** PowerShell runs no part of a script with a bracket or a quote left open, though its rewriting may parse. */
export const isLeftOpen = (command: string): boolean => !statementsOf(withoutHereStrings(command).code);

const CMDLET =
  /^(?:|\[|%|\?|exit|export|echo|cat|tail|head|grep|tee|cd|pushd|popd|ls|dir|rm|cp|mv|mkdir|pwd|sleep|type|select|where|sort|foreach|(?:get|set|add|clear|new|remove|rename|copy|move|test|write|select|where|foreach|sort|format|measure|out|start|stop|import|convert\w{2,4})-[a-z]+)$/i;

/** Whether a command, as rewritten, is PowerShell's own. */
export const kindOfCommand = (name: string): 'program' | 'cmdlet' => (CMDLET.test(name) ? 'cmdlet' : 'program');

/** `Select-Object -First` and `-Index` may stop the program that feeds them, and its status is then lost. */
export function stopsPipeline({ name, argv }: Step): boolean {
  const selects = /^select(?:-object)?$/i.test(name);
  return name === 'head' || (selects && argv.some((arg) => /^-(?:f|ind)/i.test(arg)));
}

/** Past a quote or a heredoc's start, a cmdlet's name may be mere text. */
const SIGNS = any(
  /^(?:\$env:\w+ ?=|& ["'.])|^[^'"\n]*\| ?(?:Select-(?:Object|String)|Out-Null)\b/,
  /^(?:[^'"<]{0,200}[;&\n] ?)?(?:Get|Set|Add|New|Remove|Rename|Copy|Move|Test|Push|Write)-[A-Z][a-z]/,
);

/** For formats that do not say which shell ran a command. */
export const looksLikePowerShell = (command: string): boolean => SIGNS.test(command);
