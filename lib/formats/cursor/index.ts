import type { Format } from '../format';
import { CURSOR_SAVED } from './saved';
import { CURSOR_STREAM } from './stream';

export const CURSOR_FORMATS: Format[] = [CURSOR_SAVED, CURSOR_STREAM];
