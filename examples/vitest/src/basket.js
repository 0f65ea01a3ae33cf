export function distinct(products) {
  return products.filter((product, index) => products.indexOf(product) === index);
}

export function total(prices) {
  return prices.reduce((sum, price) => sum + price, 0);
}
