import { counted } from '../common/wording';
import type { Conditions } from './model';

/** The kind of machine, which says nothing of whose it is. */
export type Machine = Pick<Conditions, 'cpu' | 'cores' | 'os' | 'architecture'>;

/** Such as "Apple M2, 8 cores, Darwin, arm64". Empty when nothing is stated. */
export function describeMachine({ cpu, cores, os, architecture }: Machine): string {
  return [cpu, cores && counted(cores, 'core'), os, architecture].filter(Boolean).join(', ');
}
