import { messagesOf, type Notice, note, ofSeverity, problem } from '../../common/notice';

export interface StoredProblem {
  readonly key: string;
  readonly message: string;
  readonly resource?: string;
}

export interface StoredWarning {
  readonly code: string;
  readonly message: string;
  readonly key?: string;
  readonly resource?: string;
}

/** Notices as our JSON holds them. Only warnings have public codes, and older files have no `warnings`. */
export interface StoredNotices {
  readonly problems: readonly StoredProblem[];
  readonly warnings?: readonly StoredWarning[];
  readonly notes?: readonly string[];
}

export function storedProblem({ code, subject = code, message, resource }: Notice): StoredProblem {
  return { key: subject, resource, message };
}

export function publicWarning({ code, message, subject }: Notice): StoredWarning {
  return { code, message, key: subject };
}

export function storedNotices(notices: readonly Notice[]): StoredNotices & { readonly notes: readonly string[] } {
  const warnings = ofSeverity(notices, 'warning').map((notice) => ({
    ...publicWarning(notice),
    resource: notice.resource,
  }));
  return {
    notes: messagesOf(notices, 'note'),
    problems: ofSeverity(notices, 'problem').map(storedProblem),
    warnings: warnings.length > 0 ? warnings : undefined,
  };
}

export function restoredNotices({ problems, warnings = [], notes = [] }: StoredNotices): Notice[] {
  return [
    ...problems.map(({ key, resource, message }) => problem('stored', message, { subject: key, resource })),
    ...warnings.map(({ key, ...rest }): Notice => ({ ...rest, severity: 'warning', subject: key })),
    ...notes.map((message) => note('stored', message)),
  ];
}
