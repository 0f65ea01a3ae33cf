// A shop on loopback. Timers stand in for its database and its disk.
import { createServer } from 'node:http';
import { setTimeout as wait } from 'node:timers/promises';

const ORDERS_PER_FLUSH = 32;
const queryDatabase = () => wait(50);
const flushJournal = () => wait(100);

let orders = 0;

async function listProducts() {
  await queryDatabase();
  return { products: ['kettle', 'teapot'] };
}

async function checkOut() {
  const order = ++orders;
  await queryDatabase();
  if (order % ORDERS_PER_FLUSH === 0) await flushJournal();
  return { order };
}

const routes = new Map([
  ['GET /products', listProducts],
  ['POST /checkout', checkOut],
]);

createServer(async (request, response) => {
  const route = routes.get(`${request.method} ${request.url}`);
  if (!route) return response.writeHead(404).end();
  const body = JSON.stringify(await route());
  response.writeHead(200, { 'content-type': 'application/json' }).end(body);
}).listen(18461, '127.0.0.1', () => console.log('listening'));
