import { expect, test } from 'vitest';
import { shortName } from '../../../server/src/profile/names';
import { Outline, withoutComments } from '../../../server/src/profile/outline';
import { pathText } from '../../../server/src/render/causes';

test.each([
  [
    'a.rs',
    'impl A {\n    #[inline]\n    pub fn go<T>(\n        x: T,\n    ) -> u8\n    where\n        T: Ord,\n    {\n        run(x)\n    }\n}',
    'go 2-10',
  ],
  [
    'a.go',
    'func (s *S) Go(x int) (int, error) {\n\tif x {\n\t\treturn f(x)\n\t}\nagain:\n\tg()\n}\nvar y = 1',
    'Go 1-7',
  ],
  [
    'a.py',
    'class A:\n    @cache\n    async def go(self):\n        """Doc.\nNot code."""\n\n        def inner():\n            pass\n    x = 1',
    'go 2-8, inner 7-8',
  ],
  [
    'a.c',
    'static int *go(int x,\n               int y)\n{\n#if A\n    while (x) {\n        f(x);\n    }\n#endif\n}\nint declared(void);',
    'go 1-9',
  ],
  [
    'a.ts',
    'class A {\n  async go({ a }: B): Promise<void> {\n    items.forEach((item) => {\n      use(item);\n    });\n  }\n}\nconst one = (x) => x + 1;\ntest("a", () => {\n});',
    'go 2-6, one 8-8',
  ],
  ['b.py', 'def go():\n    query = """\nSELECT 1\n"""\n    return run(query)', 'go 1-5'],
  ['b.js', 'function go() {\n  return `src/*\n<p>`;\n}\n/** Next. */\nfunction next() {\n}', 'go 1-4, next 6-7'],
  ['a.js', 'module.exports = {\n  go: function (x) {\n    // function fake() {\n    return x;\n  },\n};', 'go 2-5'],
])('functions are found in %s', (path, text, expected) => {
  const { routines } = new Outline(withoutComments(path, text.split('\n')));
  expect(routines.map(({ name, start, end }) => `${name} ${start}-${end}`).join(', ')).toBe(expected);
});

test.each([
  'shop::pricing::price::h0123456789abcdef',
  '<shop::Order as shop::Priced<u64>>::price::{{closure}}',
  'example.com/shop.(*Order).price.func1',
  'shop::Order<int>::price(std::vector<int> const&) const',
  'price.constprop.0',
  'Order.price.<locals>.<genexpr>',
])('%s is `price`', (symbol) => {
  expect(shortName(symbol)).toBe('price');
});

test.each([
  ['shop::Order::price(std::vector<int, std::allocator<int> > const&) const', 'shop::Order::price'],
  ['std::pair<int, int>& std::vector<std::pair<int, int> >::emplace_back<int>(int&&)', 'std::vector::emplace_back'],
  ['<shop::Order as Clone>::clone', '<shop::Order as Clone>::clone'],
  ['shop.(*Order).Price', 'shop.(*Order).Price'],
  ['(anonymous)', '(anonymous)'],
])('%s is shown as %s', (symbol, shown) => {
  expect(pathText([{ function: symbol }])).toBe(shown);
});
