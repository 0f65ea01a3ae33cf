import type { WarningCode } from './warnings';

/** A problem makes a verdict invalid, a warning is a reason to doubt a pass, and anything else is a note. */
export type NoticeSeverity = 'problem' | 'warning' | 'note';

/** Something that is said about results or a verdict. Code reads the fields, and only people read the message. */
export interface Notice {
  readonly code: string;
  readonly severity: NoticeSeverity;
  /** The entry, section, setting or file that it is about. */
  readonly subject?: string;
  /** Set when the subject is an entry, so that it can be located, and its resource's `ignore` list can excuse it. */
  readonly resource?: string;
  readonly message: string;
}

export type About = Pick<Notice, 'subject' | 'resource'>;

export function problem(code: string, message: string, about?: About): Notice {
  return { code, severity: 'problem', ...about, message };
}

/** Its code is public, and its message says what to do about it. */
export function warning(code: WarningCode, message: string, about?: About): Notice {
  return { code, severity: 'warning', ...about, message };
}

export function note(code: string, message: string, about?: About): Notice {
  return { code, severity: 'note', ...about, message };
}

export function ofSeverity(notices: readonly Notice[], severity: NoticeSeverity): Notice[] {
  return notices.filter((notice) => notice.severity === severity);
}

export function messagesOf(notices: readonly Notice[], severity?: NoticeSeverity): string[] {
  return (severity ? ofSeverity(notices, severity) : notices).map(({ message }) => message);
}

export function hasCode(notices: readonly Notice[], code: WarningCode): boolean {
  return notices.some((notice) => notice.code === code);
}

/** A run or a comparison with more to say. The judge carries it into the state and every output. */
export function withNotices<Holder extends { readonly notices: readonly Notice[] }>(
  holder: Holder,
  notices: readonly Notice[],
): Holder {
  return notices.length > 0 ? { ...holder, notices: [...holder.notices, ...notices] } : holder;
}
