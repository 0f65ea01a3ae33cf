import { arch, cpus, type } from 'node:os';
import type { Machine } from '../results/model';

export function thisMachine(): Machine {
  const processors = cpus();
  return {
    cpu: processors[0]?.model.trim() || undefined,
    cores: processors.length || undefined,
    os: type(),
    architecture: arch(),
  };
}
