import { any } from '../../model/text';
import type { FailureClass } from './classes';

/** What a sign is taken for, unless anything else explains the failure. */
export const LAST_RESORTS = { exception: 'syntax_or_runtime_error', 'own-verdict': 'logic_error' } as const;

/** Lines that show a class. Within one line, the first that matches counts; `unclear` keeps the patterns quiet. */
export type Sign = readonly [FailureClass | 'unclear' | keyof typeof LAST_RESORTS, RegExp];

const OWN_FILE_MISSING = any(
  /(?:Cannot find module|Can't resolve|Could not resolve|Failed to (?:resolve import|load url)|Module not found) ["']?(?:\.{1,2}\/|\/|[@~]\/|file:|src\/)/,
  /ImportError: (?:cannot import name|attempted relative import)|does not provide an export named|Export named '.*' not found/,
  /unresolved import `(?:crate|self|super)::|cannot load such file -- [./]/,
  /Target of URI doesn't exist: '(?!package:)|\.dart:\d+:\d+: Error: Error when reading '/,
);

const PACKAGE_MISSING = any(
  /(?:Cannot find (?:module|package)|Can't resolve|Could not resolve|Failed to resolve import) ["']@?\w/,
  /(?:ModuleNotFound|Import)Error: No module named|Import "\w[\w.]*" could not be resolved|\[import-not-found\]/,
  /no required module provides package|missing go\.sum entry|updates to go\.mod needed|can't find crate for|no matching package named/,
  /use of (?:undeclared crate or module|unresolved module or unlinked crate)|unresolved import `\w+`/,
  /cannot load such file -- \w|Could not find gem |package [\w.]+ does not exist|Could not resolve dependencies/,
  /fatal error: \S+\.h(?:pp)?'?(?:: No such file| file not found)|cannot find -l\w|cannot open shared object file/,
  /: command not found$|^\S*sh: \d+: \S+: not found$|\bspawn(?:Sync)? \S+ ENOENT|executable file not found in|Executable doesn't exist at/,
  /Unchecked dependencies for environment|no such module '|there is no package called |^Can't locate \S+\.pm in @INC|(?:Target of URI doesn't exist|Error: Not found): 'package:/,
  /^Error: Library "[^"]+" not found|ERROR: Dependency "[^"]+" not found/,
);

const ENVIRONMENT = any(
  /\b(?:ECONNREFUSED|EADDRINUSE|EACCES|EPERM|ENOSPC|EROFS|EMFILE|ENOTFOUND|EAI_AGAIN|ENETUNREACH)\b/,
  /[Cc]onnection ?[Rr]efused|[Aa]ddress already in use|[Pp]ermission denied|[Oo]peration not permitted/,
  /[Nn]o space left on device|[Rr]ead-only file system|[Tt]oo many open files|[Nn]etwork is unreachable/,
  /gpg failed to sign|cannot auto-sign|requires newer Go version/,
  /Could not resolve host|Temporary failure in name resolution|Name or service not known|no such host/,
  /Cannot connect to the Docker daemon|could not connect to server|heap out of memory|exec format error|ImproperlyConfigured/,
  /(?:[Ee]nv(?:ironment)? var(?:iable)?s?\b.{0,60}(?:not set|not found|missing|required)|[Mm]issing (?:required )?env)/,
  /\b[A-Z]{2,}_[A-Z_]{2,40}\b (?:is not set|must be set|is required)|[Mm]issing [A-Z]{2,}_[A-Z_]{2,40}\b|KeyError: '[A-Z]{2,}_[A-Z_]{2,40}'/,
);

const TIMEOUT = any(
  /[Tt]imed out (?:in|after|waiting)|: \w+ timed out$|[Tt]imeout of \d+ ?m?s exceeded|Exceeded timeout of|Timeout \d+ms exceeded/,
  /\bTimeout(?:Error|Expired|Exception|::Error)\b|Failed: Timeout|\*\*\*Timeout|deadline exceeded|all goroutines are asleep|^pumpAndSettle timed out/,
  / TIMEOUT +(?:in )?\d+\.\d+s/,
);

const CONTAINER = '(?:list|dict|set|tuple|dict_keys|dict_values|generator)';
const STRUCTURE = any(
  new RegExp(`'${CONTAINER}' object (?:has no attribute|is not subscriptable|does not support item)`),
  /(?:list|tuple|string) indices must be integers|unhashable type: |can only concatenate (?:list|tuple) \(not "(?:list|tuple|dict|set)"/,
  /\.(?:map|filter|forEach|reduce|push|some|every|find|join|sort|has|get|set|add|keys|entries) is not a function/,
  /TypeError: (?!undefined|null).{1,60} is not iterable|undefined method [`']\w+[?!]?' for (?:an instance of (?:Array|Hash)|.*:(?:Array|Hash)$)/,
  /no implicit conversion of (?:Symbol|String) into Integer|\bBadMapError\b/,
);

const NOTHING_THERE = any(
  /'NoneType'|Cannot (?:read|set|destructure) propert.* (?:undefined|null)|(?:undefined|null) is not (?:an object|iterable)/,
  /nil pointer dereference|assignment to entry in nil map|NullPointerException|NullReferenceException|for nil\b|\(\) on null/,
  /called `(?:Option|Result)::unwrap\(\)` on|^Null check operator used on a null value/,
  /\.lua:\d+: attempt to .*\ba nil value|panic: attempt to use null value/,
);

const UNUSED = any(
  /\bTS(?:6133|6192|6196)\b|imported (?:as \w+ )?and not used|declared (?:and|but) not used/,
  /Compilation failed due to warnings|\[-Werror[=,]|implied by `-D warnings`/,
  /\.l?hs:\S+ error: .*, -?Werror=|^Error \(warning \d/,
);

const DOES_NOT_PARSE = any(
  /\b(?:Syntax|Indentation|Tab|Parse|TokenMissing|MismatchedDelimiter)Error\b|\b[Ss]yntax error\b|\bPars(?:e|ing) (?:error|failure)\b|: parse error near |Missing end to balance|PARSE_ERROR|\binvalid[- ]syntax\b/,
  /\bTS1(?:0\d\d|1[0-6]\d|43[4-9])\b|Transform failed with|invalid JS syntax|could not be parsed|\[syntax\]|\bE999\b/,
  /error: (?:expected (?:one of|expression|identifier|item|declaration|[`'‘"])|'.' expected|unexpected closing delimiter|mismatched closing|this file contains an unclosed|illegal start of|reached end of file)/,
  /\.go:\d+:\d+: (?:expected |missing ',')|error: (?:Unexpected |Expected ".*" but found)/,
  /\.dart:\d+:\d+(?: -|: Error:) (?:Expected (?:to find |an identifier|')|Can't find '.' to match)|• expected_token$|\.[Rr]:\d+:\d+'?: unexpected /,
  /\.zig:\d+:\d+: error: expected (?!type )|\.lua:\d+: (?:unexpected symbol|'.{1,8}' expected) |\(E011\)|Error: Unclosed configuration block/,
);

/** Rules of Go that its parser leaves to the compiler. */
const ILL_FORMED =
  /\.go:\d+:\d+: (?:no new variables|missing return|\w+ redeclared in this block)|import cycle not allowed/;

const UNKNOWN_NAME = any(
  /\b(?:Name|UnboundLocal|Reference)Error\b|\bTS(?:2304|2305|2552|2724)\b|\.go:\d+:\d+: undefined: |error\[E0(?:412|425|433|603|616|624)\]/,
  /\[name-defined\]|reportUndefinedVariable|cannot find symbol|undeclared (?:\(first use|identifier)|was not declared in this scope/,
  /undefined reference to|undefined (?:local variable|variable|function)|Call to undefined function|error CS0103|cannot find (?:type )?'.*' in scope/,
  /\bname '\w+' is not defined|^E +fixture '\w+' not found/,
  /: unbound variable$|could not find function "|: object '[\w.]+' not found$/,
  /Undefined (?:name|class) '|The function '\w+' isn't defined|Error: (?:Method not found: |'\w+' isn't a type)/,
  /\b(?:Variable|Data constructor) not in scope: |\.erl:\d+:\d+: variable '\w+' is unbound/,
);

const TYPES = any(
  /\bTS(?:2\d{3}|7\d{3}|18\d{3})\b|^Type error: /,
  /error\[E0(?:004|046|06[13]|107|277|28[23]|308|369|560|599|60[04-9]|61[48])\]/,
  // Who owns a value, and how long it lives, are part of its type in Rust.
  /error\[E0(?:106|373|38[24]|499|50[235-7]|515|521|59[467]|716)\]/,
  /\.go:\d+:\d+: (?:cannot (?:use|convert)|invalid operation|(?:not enough|too many) (?:arguments|return)|assignment mismatch|.* has no field or method|unknown field)/,
  /\.go:\d+:\d+: (?:invalid argument|cannot (?:range over|index|call)|.* used as value|.* undefined \(type )|^have \(.*\)$/,
  /interface conversion: |\[(?:assignment|arg-type|return-value|call-arg|attr-defined|union-attr|operator|no-untyped-def|override|list-item|dict-item)\]$/,
  /is not assignable to|\(report(?:Argument|Assignment|Return)Type\)|\(report(?:Call|Operator|AttributeAccess)Issue\)|\.exs?:\d+(?::\d+)?:(?:pattern_match|call|no_return|invalid_contract)/,
  /incompatible (?:types?|pointer)|conflicting types for|too (?:few|many) arguments to|invalid conversion from|no matching function for|cannot be applied to given types|ClassCastException|error CS(?:0029|1503|0266)/,
  /got an unexpected keyword argument '|TypeError: (?:unsupported operand|can only concatenate|can't multiply|bad operand|'.{1,3}' not supported between|object of type|.* argument|.*must be )/,
  /'(?:int|str|float|bool|bytes)' object (?:has no attribute|is not)|ERR_INVALID_ARG_TYPE|Cannot (?:mix|convert) .*BigInt/,
  /\.(?:toUpperCase|toLowerCase|trim|split|toFixed|startsWith|endsWith|replace|padStart|getTime|toISOString) is not a function/,
  /no implicit conversion of|can't be coerced into|wrong number of arguments|non-numeric argument to |Unsupported operand types/,
  /can't be (?:assigned to (?:a variable of|the parameter) type|returned from|unconditionally)|isn't defined for the (?:type|class) /,
  /Too (?:few|many) positional arguments|positional arguments? expected by|because it is potentially null|^type '.+' is not a subtype of type '/,
  /^• Couldn't match (?:expected )?type|^Error: This expression has type |\.zig:\d+:\d+: error: expected type '/,
);

/** A bad index or key may be a wrong bound, a wrong shape or plain absence. */
const BAD_LOOKUP = /\b(?:Index|Key)Error\b|[Ii]ndex ?[Oo]ut ?[Oo]f ?(?:[Rr]ange|[Bb]ounds)|bounds out of range/;

const CRASH = any(
  /\b(?:ZeroDivision|Recursion|Range|Attribute|NoMethod|UndefinedFunction|DivisionByZero|StackOverflow|Overflow)Error\b|ArithmeticException/,
  /TypeError: .* is not a (?:function|constructor)|Assignment to constant variable|^panic: runtime error|divide by zero|Segmentation fault|stack overflow|stack level too deep/,
  /^SUMMARY: AddressSanitizer: [a-zA-Z]|^(?:free\(\): |double free or corruption)|^\*\*\* stack smashing|error: +Cannot redeclare /,
);

/** Any failed assertion of Go's testify, but the one that only passes on an error. */
const TESTIFY = /^Error: *\t+(?!\t|Received unexpected error)/;

const ASSERTION = any(
  /\bAssertion(?:Failed)?Error\b|^E +assert |\bassertion (?:`.*` )?failed|\bexpect\(\w+(?:\(\))?\)\.(?:\w+\.)?to[A-Z]|ComparisonFailure/,
  /^(?:Expected|expected): +\S|\bAssertion with \S+ failed|match \(=\) failed|Failed asserting that|^Not equal:|^Error:\s+(?:Not equal|Should )/,
  TESTIFY,
  /_test\.go:\d+: .*\b(?:got|want|[Ee]xpected|should|mismatch)\b|_test\.go:\d+: unexpected (?!err|EOF)/,
  /Expected equality of these values|Assert\.\w+\(\) Failure|XCTAssert\w* failed|Expectation failed/,
  /DID NOT (?:RAISE|WARN)| - assert \S|\bTestingLibraryElementError\b/,
  /^Expected `.*` to |\(`actual`\) (?:not|is) \w+| is not TRUE$|: Assertion `.*' failed\.$/,
  /FAIL \(TestExpected\w+\)|^error: '.*' failed: expected |\.lua:\d+: Expected objects to be |\bTest Failed at \S+\.jl:|exception Assert_failure\(/,
);

/** Of no known kind. Those that often come from outside the code are left out. */
const EXCEPTION = any(
  /^(?:E +)?(?:[a-z_][\w.]*\.)?(?!FileNotFound|OS|Operational|CalledProcess)[A-Z]\w+(?:Error|Exception)(?::|$)(?!.*(?:found|load|installed))/,
  /^E +[\w.]+Warning: |^panic:/,
  /:in [`'].* \((?:Runtime|Argument)Error\)$|Fatal error: +Uncaught |^terminate called after throwing|^Exception in thread "main" (?!java\.(?:io|net|sql))/,
);

/** A script's own sentence on what it found wrong. A bare name after `FAIL:` is a summary. */
const OWN_VERDICT =
  /^(?:FAIL(?:ED|URE)?|(?:BUG|ISSUE) REPRODUCED|(?:Bug|Issue) reproduced): (?!.*(?:[Ee]rror|[Ee]xception|raised))\S+ +[^\s(]+ +\S/;

/** A Go test got to say this, so its package compiled, and a compiler's words in it are the test's data. */
export const GO_TEST_SAYS = /^\w+_test\.go:\d+: /;

export const SIGNS: readonly Sign[] = [
  ['syntax_or_runtime_error', OWN_FILE_MISSING],
  ['missing_dependency', PACKAGE_MISSING],
  ['environment', ENVIRONMENT],
  ['timeout', TIMEOUT],
  ['wrong_data_structure', STRUCTURE],
  ['lint_or_format', UNUSED],
  ['syntax_or_runtime_error', any(NOTHING_THERE, DOES_NOT_PARSE, ILL_FORMED, UNKNOWN_NAME)],
  ['type_error', TYPES],
  ['unclear', BAD_LOOKUP],
  ['syntax_or_runtime_error', CRASH],
  ['logic_error', ASSERTION],
  ['exception', EXCEPTION],
  ['own-verdict', OWN_VERDICT],
  ['other', /^(?:ERROR: Coverage |FAIL Required test coverage|Jest: .*threshold|Coverage test failed)/],
];

/** Quoted source code, passing tests' names, warnings, and a log of going on without something: error words in them mean nothing. */
export const INERT = any(
  /^(?:\w+ )?WARN(?:ING)?\b|^level=warn/,
  /^(?:[>❯] *)?\d+ *[|│](?! (?:ERROR|WARNING) +\|)|^> {2,}\S|^[✓✔√]|^\(pass\)|^ok \d|^--- PASS|^=== RUN|^# Subtest|\bPASSED\b|\.\.\. ok$/,
  /^at \S|^File ".*", line|^(?:raise|except|with|def|class|import|from|assert|return|if) /,
  /[,;—–-] (?:\w{1,30} ){0,3}(?:disabled|skipping|falling back|defaulting to)\b/,
);

/** A failed comparison and its two sides. An error that they name may be the cause, or only the test's data. */
export const QUOTES_DATA = any(
  TESTIFY,
  /^(?:E +|FAILED \S+ - )?(?:AssertionError\b|assert )/,
  /^(?:E +)?[-+] |^(?:[Ee]xpected|Received|[Aa]ctual|got)\b[\w ]{0,12}:/,
);
