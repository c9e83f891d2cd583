const INTENT =
  /(?:^|[.!:—]\s)(?:Now,? |First,? |Next,? )?(?:[Ll]et me (?!know)|[Ll]et['’]s |I['’](?:ll|m going to) )[^\n]*$/;

/**
 * Whether a reply's last words lead into a tool call. It is asked only where nothing marks a stop, since a copy taken
 * mid-turn or a process that was ended would otherwise look like one.
 */
export function announcesWork(reply: string): boolean {
  const end = reply.slice(-200).trimEnd();
  const lastLine = end.slice(end.lastIndexOf('\n') + 1);
  return /[:：]$/.test(end) || (INTENT.test(lastLine) && !/\b(?:if|once|when|unless|wait)\b|\?$/i.test(lastLine));
}
