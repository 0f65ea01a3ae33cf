import type { Node } from 'web-tree-sitter';
import { criterionNames } from '../../tools/criterion/locate';
import type { Definition } from '../definition';
import type { Parse } from '../syntax';
import { functionsIn } from './functions';
import { blockLabels } from './labels';
import { routesIn } from './routes';
import { sitesIn } from './sites';

export function rustOutline(root: Node, text: string, parse: Parse): Definition[] {
  return [
    ...functionsIn(root, text, parse),
    ...blockLabels(root, text),
    ...sitesIn(root, text),
    ...routesIn(root, text),
    ...criterionNames(root, text),
  ];
}
