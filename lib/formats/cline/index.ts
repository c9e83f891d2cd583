import type { Format } from '../format';
import { CLINE_CLI_FORMAT } from './cli';
import { CLINE_HISTORY_FORMAT } from './history';
import { CLINE_STREAM_FORMAT } from './stream';
import { CLINE_PANEL_FORMAT } from './ui';

export const CLINE_FORMATS: Format[] = [
  CLINE_CLI_FORMAT,
  CLINE_STREAM_FORMAT,
  CLINE_HISTORY_FORMAT,
  CLINE_PANEL_FORMAT,
];
