import { checksum, distinct, label, load, price } from './shop.mjs';

function settle(orders) {
  let total = 0;
  for (const order of orders) {
    total += price(order);
    total += label(order).length;
  }
  total += distinct(orders);
  total += checksum(orders);
  return total;
}

const orders = load(1500);
let total = 0;
for (let day = 0; day < 600; day++) total += settle(orders);
console.log(total);
