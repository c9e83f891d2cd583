// The shell and the editor that Anthropic's API runs on its own side.

import { actionOf } from '../common/actions';
import { decoded, fields } from '../common/fields';
import { commonEnding } from './common-ending';
import type { Toolset } from './toolset';

export const hosted: Toolset = {
  tools: /^(bash|text_editor)_code_execution$/,
  action: actionOf,
  ending(text, kind) {
    const { error_code } = fields(decoded(text));
    if (kind !== 'shell') return error_code ? { status: 'error' } : {};
    if (!error_code) return commonEnding(text, kind);
    return { status: error_code === 'execution_time_exceeded' ? 'timeout' : 'interrupted' };
  },
};
