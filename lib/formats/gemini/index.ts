import type { Format } from '../format';
import { GEMINI_DOCUMENT, GEMINI_LINES } from './saved';
import { GEMINI_STREAM } from './stream';

export const GEMINI_FORMATS: Format[] = [GEMINI_DOCUMENT, GEMINI_LINES, GEMINI_STREAM];
