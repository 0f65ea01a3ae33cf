import { check } from 'k6';
import http from 'k6/http';

const ORIGIN = 'http://127.0.0.1:18461';

export const options = {
  scenarios: {
    // A fixed arrival rate keeps sending while the server is slow, so stalls are not hidden.
    shoppers: { executor: 'constant-arrival-rate', rate: 50, duration: '15s', preAllocatedVUs: 30 },
  },
  // The summary holds p(99) only if it is listed here.
  summaryTrendStats: ['avg', 'min', 'med', 'max', 'p(90)', 'p(95)', 'p(99)', 'count'],
  // The summary holds a request's own figures only if a threshold names it.
  thresholds: {
    'http_req_duration{name:products}': ['p(99)<500'],
    'http_req_duration{name:checkout}': ['p(99)<500'],
  },
};

export default function shop() {
  const products = http.get(`${ORIGIN}/products`, { tags: { name: 'products' } });
  check(products, { 'products are listed': (response) => response.status === 200 });

  const checkout = http.post(`${ORIGIN}/checkout`, null, { tags: { name: 'checkout' } });
  check(checkout, { 'the order is placed': (response) => response.status === 200 });
}
