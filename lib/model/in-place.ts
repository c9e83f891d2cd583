/** Whether these words run `sed -i` or `perl -pi`. */
export function editsInPlace([name = '', ...args]: readonly string[]): boolean {
  const flag = name === 'perl' ? /^-[\dpnlaw]*i/ : /^g?sed$/.test(name) ? /^-[Ernsuz]*i|^--in-place/ : undefined;
  return flag !== undefined && args.some((arg) => flag.test(arg));
}
