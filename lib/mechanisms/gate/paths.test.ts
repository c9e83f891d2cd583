import { expect, test } from 'vitest';
import { locate } from './paths';

test.each([
  ['/c/work/shop/src/cart.ts', 'C:\\work\\shop', 'src/cart.ts'],
  ['/mnt/c/work/shop/src', 'C:\\work\\shop', 'src'],
  ['C:/work/shop/src', 'c:\\work\\shop', 'src'],
  ['/d/work/shop/src', 'C:\\work\\shop', 'D:/work/shop/src'],
  ['~/shop/src', '/home/dev/shop', 'src'],
  ['$HOME/shop/src', '/Users/dev/shop', 'src'],
  ['~/shop/src', 'c:\\Users\\dev\\shop', 'src'],
  ['~/photos', '/root/shop', '/root/photos'],
  ['~/shop/src', '/srv/shop', '~/shop/src'],
  ['~ada/shop', '/home/dev/shop', '~ada/shop'],
  ['/tmp/shop', 'C:\\work\\shop', '/tmp/shop'],
  ['/c/work/shop/src', '/srv/shop', '/c/work/shop/src'],
])('%s in %s is %s', (path, root, located) => {
  expect(locate(path, undefined, root)).toBe(located);
});
