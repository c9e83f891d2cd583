import type { StopRow } from '../model/summary';
import { stopsWithoutFire, wasAudited } from './draw';
import { groupBy } from '../model/lists';
import { stopStanding } from './standing';
import { endsWork, type Study } from './study';

/** Stops that stood in the same stratum of the same draws. Each had the same chance of being dealt and judged. */
export interface AuditCell {
  stratum: string;
  stops: StopRow[];
  dealt: StopRow[];
  missed: StopRow[];
  clean: StopRow[];
}

/** Sorts the stops with no fire into cells. `outside` are those that only a new draw could deal. */
export function auditCells(study: Study): { cells: AuditCell[]; outside: StopRow[] } {
  const chances = new Map<string, { key: string; stratum: string }>();
  const dealt = new Set<string>();
  for (const draw of study.draws.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    for (const { moment } of draw.items) dealt.add(moment);
    for (const { name, moments } of draw.strata) {
      for (const moment of moments) {
        chances.set(moment, { key: `${chances.get(moment)?.key ?? ''} ${draw.id}:${name}`, stratum: name });
      }
    }
  }
  const groups = groupBy(stopsWithoutFire(study), (stop) => chances.get(stop.moment)?.key);
  const outside = (groups.get(undefined) ?? []).filter((stop) => endsWork(study, stop));
  groups.delete(undefined);
  const cells = [...groups.values()].map((stops): AuditCell => {
    const own = stops.filter((stop) => dealt.has(stop.moment));
    const judged = groupBy(
      own.filter((stop) => wasAudited(study.labels, stop.moment)),
      (stop) => stopStanding(study.labels, stop.moment, study.withModels).verdict,
    );
    const { stratum } = chances.get(stops[0]!.moment)!;
    return { stratum, stops, dealt: own, missed: judged.get('missed') ?? [], clean: judged.get('clean') ?? [] };
  });
  return { cells, outside };
}
