// Telling tests from other code by their paths.

const TEST_FILE = /[._](?:test|spec)\.\w+$|(?:^|\/)(?:test_[^/]*|__tests__\/.*)$/;
const TEST_PATH =
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e|testing|[\w.]+\.Tests?)\/|(?:^|\/)(?:test_[^/]*|tests?\.\w+|conftest\.py)$|[._-](?:test|spec|cy)s?\.\w+$|(?:Tests?|Spec|IT)\.\w+$|\.(?:bats|feature)$/;

/** A file that a runner takes for tests by its name, so no other file is likely to import it. */
export const isTestFile = (path: string): boolean => TEST_FILE.test(path.slice(-300));

/** Anything that belongs to the tests, helpers too. */
export const isTestPath = (path: string): boolean => TEST_PATH.test(path.slice(-300));
