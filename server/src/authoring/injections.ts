import { RESOURCES } from '../policy/catalogue';
import { BYTE_UNITS, DURATION_UNITS } from '../policy/units';

const OWN_GRAMMAR = 'source.toml.hotpath-lens';
const SCOPE = 'meta.hotpath-table';

/**
 * The TextMate grammars that are injected into any TOML grammar, by their path from the project's root. An injection
 * cannot see a file's name, so it acts only below a header that the catalogue names, and only inside strings.
 */
export function injections(): Record<string, object> {
  const tables = RESOURCES.map(({ name, sections }) => {
    const children = [...sections.map(({ family }) => family), '(?:budgets|overrides)(?:\\.\\w+)?'];
    return `${name}(?:\\.(?:${children.join('|')}))?`;
  });
  const units = [...DURATION_UNITS.keys(), ...BYTE_UNITS.keys()];
  // The host is named, because in an injection `$base` is the injection itself.
  const tableRule = (host: string) => ({
    name: `${SCOPE}.toml`,
    begin: `^(?=[ \\t]*\\[\\[?[ \\t]*(?:${tables.join('|')})[ \\t]*\\])`,
    end: '^(?!\\G)(?=[ \\t]*\\[)',
    patterns: [{ include: host }],
  });
  const comment = 'Written by scripts/reference.mjs.';
  return {
    'syntaxes/tables.tmLanguage.json': {
      comment,
      scopeName: 'hotpath-lens.tables',
      injectionSelector: `L:source.toml -${OWN_GRAMMAR} -${SCOPE} -string -comment`,
      patterns: [tableRule('source.toml')],
      // Our own grammar includes this, so that a file is never coloured by two grammars at once.
      repository: { table: tableRule(`${OWN_GRAMMAR}#content`) },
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
