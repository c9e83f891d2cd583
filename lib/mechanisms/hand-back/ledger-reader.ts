import { placeOf, type Finding, type LedgerView } from '../../model/check';
import { copyOfLedger, emptyTurnLedger, recordFinding, viewLedger, type TurnLedger } from './ledger';

const LEAST_STRIDE = 256;
const MOST_BOOKMARKS = 100;

interface Bookmark {
  ledger: TurnLedger;
  /** The last event that it takes in. */
  through: number;
}

/**
 * Gives one turn's ledger as it stood just after the event at `index`. An agent left alone can work for days in one
 * turn, so a reading starts from a bookmark that an earlier one left, and asks only for the findings after that.
 */
export function ledgerReader(count: number, findingAt: (place: number) => Finding): (index: number) => LedgerView {
  const stride = Math.max(LEAST_STRIDE, Math.ceil(count / MOST_BOOKMARKS));
  const bookmarks: Bookmark[] = [{ ledger: emptyTurnLedger(), through: -Infinity }];
  return (index) => {
    const from = bookmarks.findLastIndex(({ through }) => through <= index);
    const ledger = copyOfLedger(bookmarks[from]!.ledger);
    let { through } = bookmarks[from]!;
    for (let place = from * stride; place < count; place++) {
      if (place === bookmarks.length * stride) bookmarks.push({ ledger: copyOfLedger(ledger), through });
      const finding = findingAt(place);
      through = Math.max(through, placeOf(finding).index);
      if (through > index) break;
      recordFinding(ledger, finding);
    }
    return viewLedger(ledger);
  };
}
