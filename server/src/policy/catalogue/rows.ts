import type { MetricSpec, ResourceSpec, SectionDefaults, SectionSpec, Unit } from './types';

interface SectionRow extends Omit<SectionSpec, 'id' | 'resource' | 'defaults'> {
  readonly defaults: Partial<SectionDefaults>;
}

interface ResourceRow extends Omit<ResourceSpec, 'sections' | 'shownSections'> {
  readonly sections: readonly SectionRow[];
}

const shared = { metrics: ['avg', 'total'], minCalls: 0, confidence: 'none', regressAgainst: 'every' } as const;

const dialectDefaults = {
  policy: { ...shared, judged: false, failCheck: false, minPercentChange: 50 },
  gate: { ...shared, judged: true, failCheck: true, minPercentChange: 10 },
} as const;

/** Fills in what the rows of one dialect have in common. */
export function resource(row: ResourceRow): ResourceSpec {
  const sections = row.sections.map((section) => ({
    ...section,
    id: `${row.name}.${section.family}`,
    resource: row.name,
    defaults: { ...dialectDefaults[row.dialect], ...section.defaults },
  }));
  return {
    ...row,
    sections: sections.filter(({ shownOnly }) => !shownOnly),
    shownSections: sections.filter(({ shownOnly }) => shownOnly),
  };
}

export function metric(name: string, unit: Unit, doc: string, more: Partial<MetricSpec> = {}): MetricSpec {
  return { name, unit, worse: 'up', doc, ...more };
}
