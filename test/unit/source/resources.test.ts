import { test } from 'vitest';
import { check, checkNot, manifest, only, row } from './project';

const SOURCE = `#[hotpath::measure] fn «1:load»() {}
fn start(name: &str) {
    let a = «2:hotpath::mutex!»(Mutex::new(0), label = "stock");
    let b = «3:hotpath::mutex!»(Mutex::new(0), label = "stock-3");
    let c = «4:hotpath::mutex!»(Mutex::new(0));
    let d = «5:hotpath::mutex!»(Mutex::new(0));
    let e = vec![«6:rw_lock!»(RwLock::new("🦀"), label = "stock")];
    let f = «7:hotpath::channel!»(
        mpsc::channel(),
        label = name.to_owned(),
    );
    let g = «8:hotpath::io!»(file, label = "a | b");
    // hotpath::io!(file, label = "a | b");
    hotpath::axum!(Router::new()
        .route(«9:"/orders/{id}"», get(show).put(change))
        .route(«10:"/orders/{id}"», delete(remove))
        .nest("/api", users()));
}
fn users() -> Router {
    Router::new().route(«11:"/users"», get(list)).route(«12:"/"», post(root))
}
`;
const project = (mark: number) => ({ 'Cargo.toml': manifest(), 'src/main.rs': only(mark, SOURCE) });

test.each([
  [row('sql', 'SELECT a | b FROM t | GET /orders | app::load'), 1],
  [row('http', 'GET example.com/x | - | app::load', 'src/main.rs:7'), 1],
  [row('mutexes', 'stock'), 2],
  [row('mutexes', 'stock-2', 'src/main.rs:90'), 2],
  [row('mutexes', 'stock-3'), 3],
  [row('mutexes', 'src/main.rs:5'), 4],
  [row('mutexes', 'src/main.rs:6-12', 'src/main.rs:6'), 5],
  [row('rw_locks', 'stock'), 6],
  [row('channels', 'worker seven', 'src/main.rs:80'), 7],
  [row('io', 'a | b | write | -'), 8],
  [row('server', 'PUT /orders/{id}'), 9],
  [row('server', 'HEAD /orders/{id}'), 9],
  [row('server', 'DELETE /orders/{id}'), 10],
  [row('server', 'GET /api/users'), 11],
  [row('server', 'POST /api'), 12],
])('finds %j', (target, mark) => check(target, project(mark)));

test.each([
  [row('sql', 'SELECT ? | - | -'), 'no-source'],
  [row('sql', '<other>'), 'no-source'],
  [row('threads', 'main'), 'no-source'],
  [row('mutexes', 'src/main.rs:70'), 'ambiguous'],
  [row('channels', 'worker seven'), 'not-found'],
  [row('server', 'POST /orders/{id}'), 'not-found'],
  [row('server', 'GET /admin/users'), 'not-found'],
  [row('server', '<other>'), 'not-found'],
])('leaves %j %s', (target, code) => checkNot(code, target, project(0)));

test('an unlabelled key holds only the end of its path', () =>
  check(row('channels', 'net/pool.rs:9'), {
    'src/net/pool.rs': 'fn a() { «channel!»(open()); }',
    'src/pool.rs': 'fn a() { channel!(open()); }',
  }));

test('a route may be nested from another file', () =>
  check(row('server', 'GET /v1/shop/items'), {
    'src/main.rs': 'fn a() { r.nest("/v1", b()).nest("/shop/", c()); }',
    'src/items.rs': 'fn c() { r.route(«"/items"», get(list)); }',
  }));

test('a route in two files is ambiguous in both', () => {
  const text = 'fn a() { r.route("/health", get(ok)); }';
  return checkNot('ambiguous', row('server', 'GET /health'), { 'a/main.rs': text, 'b/main.rs': text });
});
