import type { Format } from '../format';
import { OPENCODE_EXPORT } from './export';
import { OPENCODE_STREAM } from './stream';

export const OPENCODE_FORMATS: Format[] = [OPENCODE_EXPORT, OPENCODE_STREAM];
