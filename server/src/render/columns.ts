export interface Column {
  readonly heading: string;
  /** `name` is the user's own text, and `figure` is aligned to the right. */
  readonly kind: 'name' | 'figure' | 'word';
}

export const word = (heading: string): Column => ({ heading, kind: 'word' });

export const name = (heading: string): Column => ({ heading, kind: 'name' });

export const figure = (heading: string): Column => ({ heading, kind: 'figure' });
