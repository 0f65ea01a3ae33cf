import { alternatives } from '../../common/wording';
import type { QuantityForm, ValueSpec } from './types';

const FORMS: Record<QuantityForm, string> = {
  duration: 'a duration such as `"250 us"`',
  size: 'a size such as `"1.5 KB"`',
  percentage: 'a percentage such as `"95%"`',
  whole: 'a whole number',
  number: 'a number',
};

/** The type and range of a value, as words that can follow "must be". */
export function describeValue(value: ValueSpec): string {
  switch (value.type) {
    case 'boolean':
      return '`true` or `false`';
    case 'enum':
      return alternatives(value.values.map(({ name }) => `\`"${name}"\``));
    case 'number': {
      const range = value.max === undefined ? `of ${value.min} or more` : `between ${value.min} and ${value.max}`;
      return `${FORMS[value.whole ? 'whole' : 'number']} ${range}`;
    }
    case 'numbers':
      return 'an array of one or more numbers';
    case 'time-limit':
      return 'a time such as `"90s"`, `"10m"` or `"1h"`';
    case 'string':
      return value.maxBytes ? `a string of at most ${value.maxBytes} bytes` : 'a string';
    case 'strings':
      return `an array of ${value.maxItems ? `at most ${value.maxItems} ` : value.nonEmpty ? 'one or more ' : ''}strings`;
    case 'metrics':
      return 'an array of one or more metric names';
    case 'quantity': {
      const forms = value.forms.map((form) => FORMS[form]);
      return alternatives(value.range ? [...forms, 'a table of bounds'] : forms);
    }
    case 'table':
      return 'a table';
    case 'tables':
      return 'an array of tables';
    case 'either':
      return alternatives(value.options.map(describeValue));
  }
}
