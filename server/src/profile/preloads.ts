// Scripts that an interpreter loads before the benchmark, whatever command starts it. Each has a profile written beside itself.
import type { Cost } from './model';

/**
 * Node 20 takes no `--cpu-prof` in NODE_OPTIONS, and `--heap-prof` forgets what was freed, so a script asks V8 itself.
 * Inlining is switched off because V8 reports an inlined function's lines as its caller's.
 */
export function nodePreload(cost: Cost): string {
  const [domain, start, settings, stop, extension] =
    cost === 'time'
      ? ['Profiler', 'start', {}, 'stop', 'cpuprofile']
      : [
          'HeapProfiler',
          'startSampling',
          { samplingInterval: 32_768, includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true },
          'stopSampling',
          'heapprofile',
        ];
  return String.raw`if (!/\b(?:npm|npx|pnpm|yarn)(?:-cli)?(?:\.c?js)?$/.test(process.argv[1] ?? '')) {
  require('node:v8').setFlagsFromString('--no-turbo-inlining');
  const session = new (require('node:inspector').Session)();
  session.connect();
  session.post('${domain}.enable');
  session.post('${domain}.${start}', ${JSON.stringify(settings)});
  process.on('exit', () => session.post('${domain}.${stop}', (error, result) => {
    if (error) return;
    // Vitest and tsx compile in memory, so only the debugger has their source maps.
    const sourceMaps = [];
    session.on('Debugger.scriptParsed', ({ params: { url, sourceMapURL = '' } }) => {
      const text = Buffer.from(sourceMapURL.split(';base64,')[1] ?? '', 'base64').toString();
      if (text && !url.includes('node_modules')) sourceMaps.push({ url, sourceMap: text });
    });
    session.post('Debugger.enable');
    const name = process.pid + '-' + require('node:worker_threads').threadId + '.${extension}';
    require('node:fs').writeFileSync(require('node:path').join(__dirname, name), JSON.stringify({ ...result.profile, metadata: { sourceMaps } }));
  }));
  // Test runners end their workers with a signal, which would skip the handler above.
  process.once('SIGTERM', () => process.listenerCount('SIGTERM') || process.exit(143));
}
`;
}

/**
 * py-spy gives up unless it finds Python within a moment, which pyenv, uv or a script may take longer to start. So it is
 * given an interpreter that is already known, and that one starts the command and waits for it. py-spy also hides the
 * command's exit status, so that comes back through a file: the profile of a crash must not pass for a whole one.
 */
export const PY_SPY_LAUNCHER = `import pathlib, subprocess, sys, tempfile

at = sys.argv.index("--") + 1
spy, command = sys.argv[1:at], sys.argv[at:]
waiter = "import pathlib, subprocess, sys; pathlib.Path(sys.argv[1]).write_text(str(subprocess.call(sys.argv[2:])))"
with tempfile.TemporaryDirectory() as folder:
    status = pathlib.Path(folder, "status")
    own = subprocess.call([*spy, sys.executable, "-c", waiter, str(status), *command])
    sys.exit(int(status.read_text()) or own if status.exists() else own or 1)
`;

/**
 * What is in use when memory is at its peak, which is what Python's benchmark tools measure. It is written in DHAT's format.
 * Memray drops as many frames from a thread's stacks as that thread had when it began tracking, so a spare thread begins.
 */
export const MEMRAY_PRELOAD = `import atexit, json, os, threading, memray

pid = os.getpid()
path = os.path.join(os.path.dirname(__file__), str(pid))
tracker = memray.Tracker(path, trace_python_allocators=True, file_format=memray.FileFormat.AGGREGATED_ALLOCATIONS)
starter = threading.Thread(target=tracker.__enter__)
starter.start()
starter.join()

@atexit.register
def write():
    if os.getpid() != pid:
        return
    tracker.__exit__(None, None, None)
    frames = {}
    points = [
        {
            "tb": record.size,
            "tbk": record.n_allocations,
            "fs": [frames.setdefault("%s (%s:%d)" % frame, len(frames)) for frame in record.stack_trace()],
        }
        for record in memray.FileReader(path).get_high_watermark_allocation_records()
    ]
    os.remove(path)
    with open(path + ".json", "w") as file:
        json.dump({"dhatFileVersion": 2, "ftbl": list(frames), "pps": points}, file)
`;
