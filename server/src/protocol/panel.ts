// What the panel is told. Values arrive as text and bars as fractions, so the webview knows no rule.
// It names rows, links and actions by the ids that it was sent, and never by a path.

import type { Location, WorkspaceEdit } from 'vscode-languageserver';
import type { State } from '../common/state';
import type { COMMANDS } from './commands';
import type { FlamePage, Frames } from './panel-causes';
import type { Detail } from './panel-detail';
import type { ActParams, FlameRef, Fold, PanelQuery, RowRef, RowStatus, ShowArgument, Step } from './panel-messages';

export type * from './panel-causes';
export type * from './panel-detail';
export * from './panel-messages';

export const PANEL_METHODS = {
  view: 'hotpathLens/panel/view',
  detail: 'hotpathLens/panel/detail',
  flame: 'hotpathLens/panel/flame',
  frames: 'hotpathLens/panel/frames',
  act: 'hotpathLens/panel/act',
  /** It carries nothing: a visible panel asks again for the rows that it shows. */
  changed: 'hotpathLens/panel/changed',
} as const;

export interface PanelRequests {
  view: { params: PanelQuery; result: PanelView };
  detail: { params: RowRef; result: Detail | null };
  flame: { params: FlameRef; result: FlamePage | null };
  frames: { params: FlameRef; result: Frames | null };
  act: { params: ActParams; result: Effect };
}

export type Tone = 'error' | 'warning' | 'good' | 'info' | 'quiet';

export type PanelView = EmptyView | ResultsView;

export interface EmptyView {
  readonly kind: 'empty';
  readonly loading: boolean;
  readonly searched: readonly { readonly root: string; readonly places: readonly string[] }[];
  readonly alerts: readonly Alert[];
}

export interface ResultsView {
  readonly kind: 'results';
  readonly benchmark: string;
  readonly benchmarks: readonly (Choice & { readonly state: State })[];
  readonly header: Header;
  /** Results that cannot be read have no list. */
  readonly hasRows: boolean;
  readonly statuses: readonly Choice<RowStatus>[];
  /** The title of the group that the filter is limited to. */
  readonly only?: string;
  readonly slice: Slice;
}

export interface Choice<Id extends string = string> {
  readonly id: Id;
  readonly label: string;
}

/** Text that may lead somewhere: `action` is an id for the `act` request. */
export interface Link {
  readonly text: string;
  readonly action?: string;
}

export interface Alert {
  readonly tone: Tone;
  readonly title: string;
  readonly lines: readonly string[];
  readonly link?: Link;
  readonly step?: Choice<Step>;
}

export interface Header {
  readonly state: State;
  readonly verdict: string;
  readonly check: string;
  /** What a comparison body recorded, where a policy here has judged it again. */
  readonly recorded?: string;
  readonly name: string;
  readonly commits?: string;
  /** Milliseconds since 1970. */
  readonly measuredAt?: number;
  readonly policy?: Link;
  readonly unsaved: boolean;
  /** Head's value and its change, with both sides for a tooltip. */
  readonly totals: readonly { readonly label: string; readonly text: string; readonly sides?: string }[];
  readonly alerts: readonly Alert[];
  readonly notes: readonly string[];
  /** A column for each baseline and for head: files, machine, runtime, build and samples. */
  readonly sides: readonly string[];
  readonly conditions: readonly ConditionRow[];
}

export interface ConditionRow {
  readonly label: string;
  readonly values: readonly string[];
  readonly differs: boolean;
}

export interface Slice {
  /** Items in the whole list, group headings included. */
  readonly total: number;
  readonly start: number;
  readonly items: readonly Item[];
  readonly selectedIndex?: number;
}

export type Item = GroupItem | RowItem | MoreItem;

interface ItemBase {
  readonly id: string;
  readonly group: string;
  /** From 1, among its siblings. Screen readers cannot count what is not drawn. */
  readonly position: number;
  readonly siblings: number;
}

export interface GroupItem extends ItemBase {
  readonly kind: 'group';
  readonly title: string;
  readonly rule: string;
  readonly counts: string;
  /** It has a part in the verdict. */
  readonly counted: boolean;
  readonly open: boolean;
  readonly opensTo: Fold;
}

export interface RowItem extends ItemBase, RowSummary {
  readonly kind: 'row';
}

/** Stands for the rows of a group that are no findings. */
export interface MoreItem extends ItemBase {
  readonly kind: 'more';
  readonly text: string;
}

export interface RowSummary {
  readonly status: RowStatus;
  readonly label: string;
  readonly tone: Tone;
  readonly name: string;
  readonly metric: string;
  /** Base and head, value and limit, or calls and cost, with the sign that goes between them. */
  readonly values: readonly [first: string, sign: string, second: string];
  /** The change, the use of a budget, or the share. */
  readonly figure: string;
  readonly bar?: Bar;
}

/** Every number is a fraction of the track's width. */
export interface Bar {
  readonly from: number;
  readonly to: number;
  /** Thresholds or a limit. */
  readonly marks: readonly number[];
  /** The value lies beyond the track's end. */
  readonly clipped: boolean;
}

/** What is left for the editor to do. The webview sees only the message. */
export interface Effect {
  readonly edit?: WorkspaceEdit;
  /** In the text as it is after the edit. */
  readonly reveal?: Location;
  readonly copy?: string;
  /** One of our client's commands to start. */
  readonly command?: { readonly id: (typeof COMMANDS)[keyof typeof COMMANDS]; readonly argument: object };
  readonly message?: string;
}

export type ToWebview =
  | { readonly type: 'changed' }
  | { readonly type: 'show'; readonly target: ShowArgument }
  | { readonly type: 'notice'; readonly text: string }
  | { readonly type: 'reply'; readonly serial: number; readonly result?: unknown; readonly error?: string };
