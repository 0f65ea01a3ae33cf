import type { TextChange } from '../edits/change';

export interface Fix {
  readonly title: string;
  readonly edits: readonly TextChange[];
}
