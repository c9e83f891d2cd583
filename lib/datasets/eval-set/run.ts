import { withOnly } from '../../model/default-settings';
import type { Fire } from '../../model/fire';
import { hash } from '../../model/hash';
import type { Answer, Question } from '../../model/question';
import type { Settings } from '../../model/settings';
import { replay } from '../../replay/replay';
import type { Carried, ReplayOptions, ReplayResult } from '../../replay/types';
import { exampleInfo } from './rows';
import type { Example } from './schema';

export type Runnable = Pick<Example, 'id' | 'mechanism' | 'moment' | 'subject' | 'input' | 'needs'>;

/** An answer can lead to a further question. Real chains are two long. */
const MOST_ROUNDS = 4;

/** Clipping and redaction change a question's id, so an example finds its answers by place and wording instead. */
export function placeOf({ topic, moment, ask }: Question): { topic: string; moment: string; ask: string } {
  return { topic, moment, ask: hash(JSON.stringify(ask)) };
}

export function optionsFor({ mechanism, moment, input, needs }: Runnable, given?: Settings): ReplayOptions {
  return {
    settings: withOnly(mechanism, given ?? needs?.settings),
    history: needs?.recalled && new Map([[moment, needs.recalled]]),
    // A replay changes the state that it starts from.
    carried: structuredClone(input.carried) as Carried | undefined,
    corrections: needs?.corrections?.map((set) => ({
      ...set,
      id: '',
      reviewer: '',
      at: '',
      transcriptId: '',
      key: set.key ?? '',
    })),
  };
}

/** Replays an example's mechanism on its input alone, under `settings` or else those that it was made with. */
export function replayExample(example: Runnable, settings?: Settings): ReplayResult {
  const stored = new Map(example.needs?.answers?.map((own) => [hash(own.topic, own.moment, own.ask), own.answer]));
  const answers = new Map<string, Answer>();
  for (let round = 1; ; round++) {
    const options = { ...optionsFor(example, settings), answers, questions: stored.size > 0 };
    const result = replay(exampleInfo(example), example.input.events, options);
    const known = answers.size;
    for (const question of result.questions) {
      const { topic, moment, ask } = placeOf(question);
      const answer = stored.get(hash(topic, moment, ask));
      if (answer) answers.set(question.id, answer);
    }
    if (answers.size === known || round === MOST_ROUNDS) return result;
  }
}

/** The fire that an example asks about. With no subject, any of its mechanism's at that moment is one. */
export function fireIn({ fires }: ReplayResult, { mechanism, moment, subject }: Runnable): Fire | undefined {
  const here = fires.filter((fire) => fire.mechanism === mechanism && fire.moment === moment);
  return here.find((fire) => fire.subject === (subject ?? '')) ?? (subject ? undefined : here[0]);
}
