import type { Format } from '../format';
import { DROID_SAVED } from './saved';
import { DROID_STREAM } from './stream';

export const DROID_FORMATS: Format[] = [DROID_SAVED, DROID_STREAM];
