const rates = new Map();

export function load(count) {
  return Array.from({ length: count }, (_, i) => ({
    id: (i * 7) % 1201,
    region: i % 16,
    cents: Array.from({ length: 48 }, (_, j) => (i * j) % 997),
  }));
}

function computeRate(region) {
  let rate = region;
  for (let i = 0; i < 150; i++) rate = (rate * 31 + i) % 1009;
  return rate;
}

function taxRate(region) {
  if (rates.has(region)) return rates.get(region);
  const rate = computeRate(region);
  rates.set(region, rate);
  return rate;
}

export function price(order) {
  let sum = 0;
  const cents = order.cents;
  for (const amount of cents) {
    sum += amount % 251;
  }
  return sum * taxRate(order.region);
}

export function label(order) {
  const prefix = 'order-';
  return prefix + order.id;
}

export function distinct(orders) {
  const seen = new Set();
  let repeats = 0;
  for (const order of orders) {
    if (seen.has(order.id)) repeats++;
    else seen.add(order.id);
  }
  return orders.length - repeats;
}

export function checksum(orders) {
  let hash = 17;
  for (const order of orders) {
    for (const amount of order.cents) {
      hash = (hash * 31 + amount) % 1000003;
    }
  }
  return hash;
}
