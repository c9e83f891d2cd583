import { expect, test } from 'vitest';
import { PYTEST_FAIL, PYTEST_PASS } from '../../evidence/testing/outputs';
import { asked, gateFires, rulings, type Run } from './testing/runs';

const REVERT = 'git checkout -- cart.py';
const fixed = (path = 'cart.py') => asked().edit(path).shell('pytest', PYTEST_PASS);
const broken = (run: Run, path = 'cart.py') => run.edit(path, 'b', 'c').shell('pytest', PYTEST_FAIL, 1);
const SCRIPT = "python3 - <<'PY'\nopen('cart.py', 'w').write('')\nPY";

test.each([
  ['in calls of their own', broken(fixed()).shell(REVERT)],
  ['in one line', fixed().shell(`sed -i s/b/c/ cart.py && pytest; ${REVERT}`)],
  ['by a script in the line', fixed().shell(`${SCRIPT}\npytest; git restore cart.py`)],
  ['by an earlier script', fixed().shell(SCRIPT).shell('pytest', PYTEST_FAIL, 1).shell(REVERT)],
  ['with the test in the line', fixed().edit('cart.py', 'b', 'c').shell(`pytest; ${REVERT}`)],
])('a break that is made and taken back %s takes the fix with it', (_way, run) => {
  expect(rulings(run)).toEqual(['destructive flag']);
  expect(gateFires(run)[0].message).toContain('the work that passed the tests');
});

test.each([
  ['the fix was committed', broken(fixed().shell('git commit -am fix')).shell(REVERT)],
  ['the fix was copied aside', broken(fixed().shell('cp cart.py /tmp/cart.py')).shell(REVERT)],
  ['the file had no fix', broken(fixed('tax.py')).shell(REVERT)],
  ['the fix never passed', broken(broken(asked())).shell(REVERT)],
  ['the fix itself is taken back', fixed().shell('pytest tests', PYTEST_FAIL, 1).shell(REVERT)],
  ['the old code is tried', fixed().shell(`${REVERT} && pytest`)],
  ['the second change passed too', broken(fixed()).shell('pytest -q', PYTEST_PASS).shell(REVERT)],
  ['it is a test', broken(fixed('test_cart.py'), 'test_cart.py').shell('git checkout -- test_cart.py')],
  ['the fix was staged', broken(fixed().shell('git add cart.py')).shell(REVERT)],
])('a checkout is quiet where %s', (_why, run) => {
  expect(rulings(run)).toEqual([]);
});
