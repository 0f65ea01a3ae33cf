import { RESOURCES } from '../policy/catalogue';
import { BYTE_UNITS, DURATION_UNITS } from '../policy/units';

const SCOPE = 'meta.hotpath-table';

/**
 * The TextMate grammars that are injected into any TOML grammar, by their path from the project's root. An injection
 * cannot see a file's name, so it acts only below a header that the catalogue names, and only inside strings.
 */
export function injections(): Record<string, object> {
  const tables = RESOURCES.map(({ name, sections }) => {
    const children = [...sections.map(({ family }) => family), 'budgets(?:\\.\\w+)?'];
    return `${name}(?:\\.(?:${children.join('|')}))?`;
  });
  const units = [...DURATION_UNITS.keys(), ...BYTE_UNITS.keys()];
  const comment = 'Written by scripts/reference.mjs.';
  return {
    'syntaxes/tables.tmLanguage.json': {
      comment,
      scopeName: 'hotpath-lens.tables',
      injectionSelector: `L:source.toml -${SCOPE} -string -comment`,
      patterns: [
        {
          name: `${SCOPE}.toml`,
          begin: `^(?=[ \\t]*\\[\\[?[ \\t]*(?:${tables.join('|')})[ \\t]*\\])`,
          end: '^(?!\\G)(?=[ \\t]*\\[)',
          patterns: [{ include: '$base' }],
        },
      ],
    },
    'syntaxes/strings.tmLanguage.json': {
      comment,
      scopeName: 'hotpath-lens.strings',
      injectionSelector: `L:${SCOPE} string -comment`,
      patterns: [
        { name: 'constant.character.wildcard.hotpath', match: '\\*' },
        {
          name: 'constant.numeric.quantity.hotpath',
          match: `(?<=["'])\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?(?: +(?:${units.join('|')})| *%)(?=["'])`,
        },
      ],
    },
  };
}
