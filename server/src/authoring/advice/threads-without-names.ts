import { shown } from '../../common/wording';
import { addToList } from '../../policy/edits';
import { sectionsIn } from '../evidence';
import type { AdviceRule, Hint } from './rule';

const NAMES_OFFERED = 5;
// An unnamed thread gets a new name on each run.
const UNNAMED = /^thread_\d+$/;

export const threadsWithoutNames: AdviceRule = {
  code: 'threads-without-names',
  description: '`[threads.alloc]` is written, but `names` lists no thread, so nothing is compared.',
  check: ({ sections }, results) =>
    sections.flatMap(({ spec, resource, span }): Hint[] => {
      if (!span || !resource.spec.byName || resource.names.length > 0) return [];
      const fixes: Hint['fixes'] = (file) => {
        const measured = results
          .flatMap((comparison) => sectionsIn(comparison, { resource: resource.spec }))
          .flatMap(({ pairs }) => pairs.filter(({ key, head }) => head && !UNNAMED.test(key)).map(({ key }) => key));
        return [...new Set(measured.length > 0 ? measured : ['main'])].slice(0, NAMES_OFFERED).map((name) => ({
          title: `Compare the ${resource.spec.noun} ${shown(name)}`,
          edits: addToList(file, [spec.resource, 'names'], [name]),
        }));
      };
      const message = `[${spec.id}] compares nothing until [${spec.resource}] has \`names\``;
      return [{ span, message, fixes }];
    }),
};
