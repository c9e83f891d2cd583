// The words by which memory tells what a text is about.

import { contentWords } from '../words';

/** Words of any request, which a small history would take for rare, and what is left of "didn't" and its like. */
const EVERYDAY = new Set(
  `add change changes check code commit create file files fix implement move please push run update
  context currently following plan summary
  actually already anything correct correctly exactly going good great hmm instead issue issues keep know lets look looks
  maybe okay right seems sure thanks think together used uses using want work works yeah yes
  aren couldn didn doesn don hasn haven isn shouldn wasn weren won wouldn`.split(/\s+/),
);

/** All of a project's links and paths start alike. A link says nothing, and a path only by its last part. */
function withoutPlaces(text: string): string {
  if (!text.includes('/')) return text;
  return text.replace(/[\w.~:/@%?=&#-]+/g, (word) => {
    if (word.includes('://')) return '';
    const parts = word.split('/').filter(Boolean);
    return parts.length > 2 ? parts.at(-1)! : word;
  });
}

export const subjectWords = (text: string): string[] =>
  contentWords(withoutPlaces(text)).filter((word) => word.length > 2 && !EVERYDAY.has(word) && !/^\d+$/.test(word));
