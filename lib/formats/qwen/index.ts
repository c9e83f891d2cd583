import type { Format } from '../format';
import { QWEN_SAVED } from './saved';
import { QWEN_STREAM } from './stream';

export const QWEN_FORMATS: Format[] = [QWEN_SAVED, QWEN_STREAM];
