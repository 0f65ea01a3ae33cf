import { describe, test } from 'vitest';
import { check, checkNot, fn, manifest, only } from './project';

const SOURCE = `
// 🦀 fn free() {}
const TEXT: &str = "fn free() {} 🦀";
/* 🦀 */ #[hotpath::measure] pub async fn «1:free»() {}

impl Cart {
    #[cfg_attr(feature = "hotpath", hotpath::measure)]
    pub fn «2:total»(&self) {}
    #[hotpath::measure(impl_type = "Basket")]
    fn «3:weigh»(&self) {}
    fn free(&self) {}
}
#[hotpath::measure_all]
impl<T: Send> Worker<T> {
    fn «4:new»() {}
}
#[hotpath::measure_all]
impl Multi<u8> { fn «5:new»() {} }
#[hotpath::measure_all]
impl Multi<std::string::String> { fn «6:new»() {} }
impl std::fmt::Display for Cart { #[hotpath::measure] fn «7:fmt»(&self) {} }
impl fmt::Debug for Cart { fn «8:fmt»(&self) {} }
impl<'a> Price for &'a Cart { #[hotpath::measure] fn «9:price»(&self) {} }
impl<T: Clone> Price for T { fn «10:price»(&self) {} }
trait Price {
    fn price(&self);
    #[hotpath::measure]
    fn «11:doubled»(&self) {}
}
fn outer() {
    #[hotpath::measure]
    fn «12:inner»() {}
    let run = || {
        #[hotpath::measure]
        fn «13:hidden»() {}
    };
}
#[hotpath::measure_all]
mod r#async {
    pub mod deep { fn «14:free»() {} }
    fn «15:r#match»() {}
}
#[cfg_attr(feature = "hotpath", hotpath::measure(log = true, label = "db::\\"load\\" 🦀"))]
fn «16:load»() {
    tokio::select! { _ = a => hotpath::measure_block!(«17:"sum lines"», { 1 }) }
    let _guard = hotpath::HotpathGuardBuilder::new(«18:r#"whole run"#»).build();
    // hotpath::measure_block!("sum lines", {});
}
cfg_if::cfg_if! {
    if #[cfg(unix)] {
        impl Disk { #[hotpath::measure] fn «19:sync»(&self) {} }
    }
}
impl From<u8> for Cart { fn «20:from»(_: u8) -> Self {} }
impl From<(u8, &str)> for Cart { fn «21:from»(_: (u8, &str)) -> Self {} }
fn «22:größe»() {}
`;

describe.each([
  ['without a location', undefined],
  ['with a stale line', 'src/m.rs:900'],
])('%s', (_, at) => {
  test.each([
    ['app::m::free', 1],
    ['app::m::total', 2],
    ['app::m::Cart::total', 2],
    ['app::m::Basket::weigh', 3],
    ['app::m::Worker::new', 4],
    ['app::m::Worker<_>::new', 4],
    ['app::m::Multi<u8>::new', 5],
    ['app::m::Multi<String>::new', 6],
    ['app::m::fmt', 7],
    ['app::m::<Cart as Display>::fmt', 7],
    ['app::m::<Cart as Debug>::fmt', 8],
    ['<app::m::Cart as core::fmt::Debug>::fmt', 8],
    ['app::m::<impl core::fmt::Debug for app::m::Cart>::fmt', 8],
    ['app::m::price', 9],
    ['app::m::<&Cart as Price>::price', 9],
    ['app::m::<_ as Price>::price', 10],
    ['app::m::doubled', 11],
    ['app::m::Price::doubled', 11],
    ['app::m::inner', 12],
    ['app::m::outer::inner', 12],
    ['app::m::hidden', 13],
    ['app::m::outer::{{closure}}::hidden', 13],
    ['app::m::async::deep::free', 14],
    ['app::m::r#async::r#match', 15],
    ['db::"load" 🦀', 16],
    ['sum lines', 17],
    ['whole run', 18],
    ['app::m::Disk::sync', 19],
    ['app::m::<Cart as From<u8>>::from', 20],
    ['app::m::<Cart as From<(u8, &str)>>::from', 21],
    ['app::m::größe', 22],
  ])('finds %s', (key, mark) => check(fn(key, at), { 'Cargo.toml': manifest(), 'src/m.rs': only(mark, SOURCE) }));

  test.each([
    ['app::m::Multi::new', 'ambiguous'],
    ['app::m::Gone::total', 'not-found'],
    ['app::m::<Cart as Hash>::fmt', 'not-found'],
    ['app::m::missing', 'not-found'],
  ])('leaves %s %s', (key, code) =>
    checkNot(code, fn(key, at), { 'Cargo.toml': manifest(), 'src/m.rs': only(0, SOURCE) }),
  );
});

const TWINS = `#[cfg(unix)]
#[hotpath::measure]
fn «1:open»() {}
#[cfg(windows)]
#[hotpath::measure]
fn «2:open»() {}
`;

test.each([
  [fn('app::open', 'src/lib.rs:3'), 1],
  [fn('app::open', 'src/lib.rs:6'), 2],
  [fn('app::open', 'src/lib.rs:5'), 2],
  [fn('app::open@6:4'), 2],
  [fn('app::open@src/lib.rs:3:4'), 1],
])('a line settles a tie: %j', (target, mark) =>
  check(target, { 'Cargo.toml': manifest(), 'src/lib.rs': only(mark, TWINS) }),
);

test('a line that fits neither twin is no reason to guess', () =>
  checkNot('ambiguous', fn('app::open', 'src/lib.rs:9'), { 'src/lib.rs': only(0, TWINS) }));

test('the name outranks the line', () =>
  check(fn('app::B::new', 'src/lib.rs:1'), { 'src/lib.rs': 'impl A { fn new() {} }\nimpl B { fn «new»() {} }' }));

test('a unique function in the reported file needs no manifest and no attribute', () =>
  check(fn('shop::pricing::price', 'code/x.rs:40'), { 'code/x.rs': 'fn other() {}\nfn «price»() {}' }));

test('a function in a macro template is found in the reported file', () =>
  check(fn('app::Cart::total', 'src/lib.rs:9'), {
    'src/lib.rs': 'macro_rules! totals {\n  ($t:ty) => { impl $t { fn «total»(&self) -> $t { 1 } } };\n}',
  }));

test.each([
  ['app::Cart::new', 'struct Cart;\nfn new() {}'],
  ['app::inner::run', 'mod inner { }\nfn run() {}'],
  ['app::run', 'mod tests { fn run() {} }'],
])('a deleted %s does not pass its mark to a namesake', (key, text) =>
  checkNot('not-found', fn(key, 'src/lib.rs:1'), { 'Cargo.toml': manifest(), 'src/lib.rs': text }),
);
