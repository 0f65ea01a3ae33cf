import { bench, describe } from 'vitest';
import { distinct, total } from './basket.js';

const numbers = Array.from({ length: 5000 }, (_, index) => (index * 7919) % 4001);

describe('basket', () => {
  bench('distinct products', () => {
    distinct(numbers);
  });

  bench('total price', () => {
    total(numbers);
  });
});
