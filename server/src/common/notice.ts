/** A problem makes a verdict invalid, a warning is a reason to doubt a pass, and anything else is a note. */
export type NoticeSeverity = 'problem' | 'warning' | 'note';

/** Something that is said about results or a verdict. Code reads the fields, and only people read the message. */
export interface Notice {
  readonly code: string;
  readonly severity: NoticeSeverity;
  /** The entry, section or file that it is about. */
  readonly subject?: string;
  readonly message: string;
}
