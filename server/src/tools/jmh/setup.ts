import { posix } from 'node:path';
import { byManifest, filesNamed, harnessAmong, type ProjectTree, type Setup, type SuiteTable } from '../setup';

const MANIFEST = /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/;
/** One short fork, since each round starts a new one. JMH's own settings take over eight minutes for each case. */
const OPTIONS = ['-f', '1', '-wi', '3', '-w', '1s', '-i', '3', '-r', '1s', '-foe', 'true'];

export const setup: Setup = {
  manifest: MANIFEST,
  find(project) {
    const manifests = filesNamed(project, MANIFEST);
    if (!manifests.some((file) => /jmh/i.test(project.read(file)))) return [];
    const found = filesNamed(project, /\.(?:java|kt)$/).filter((file) => {
      const text = project.read(file);
      return /@Benchmark\b/.test(text) && text.includes('org.openjdk.jmh');
    });
    return byManifest(manifests, found).map(([manifest, sources]) => {
      const folder = posix.dirname(manifest);
      const isMaven = manifest.endsWith('pom.xml');
      const { classPath, ...steps } = (isMaven ? maven : gradle)(project, folder);
      const path = classPath.map((each) => posix.join(folder, each)).join(project.isWindows ? ';' : ':');
      const command = [
        'java',
        '-cp',
        path,
        'org.openjdk.jmh.Main',
        ...OPTIONS,
        '-rf',
        'json',
        '-rff',
        '{out}/jmh.json',
      ];
      const lacksTask = !isMaven && !sources.some((file) => file.includes('src/jmh/'));
      return {
        folder,
        sources,
        table: { ...steps, command, harness: harnessAmong(sources) },
        sections: ['benchmarks.timing'],
        notes: lacksTask
          ? [
              '`build` uses the task `jmhJar` of the Gradle plugin `me.champeau.jmh`. Without that plugin, change `build` and the class path.',
            ]
          : [],
        ci: [{ uses: 'actions/setup-java@v5', with: { distribution: 'temurin', 'java-version': '21' } }],
      };
    });
  },
  example: {
    path: 'src/test/java/bench/SortBenchmark.java',
    needs: 'Add the dependency `org.openjdk.jmh:jmh-generator-annprocess` to the build.',
    text: `package bench;

import org.openjdk.jmh.annotations.Benchmark;

public class SortBenchmark {
    @Benchmark
    public int[] sort() {
        int[] values = {3, 1, 2};
        java.util.Arrays.sort(values);
        return values;
    }
}
`,
  },
};

/** Each build starts with `clean`, since an old jar on the class path could stand in for the code under test. */
interface Build extends Pick<SuiteTable, 'prepare' | 'build'> {
  readonly classPath: readonly string[];
}

function maven(project: ProjectTree, folder: string): Build {
  const mvn = [project.exists('mvnw') ? './mvnw' : 'mvn', '--quiet', '--batch-mode', '-DskipTests'];
  const goals = ['clean', 'package', 'dependency:copy-dependencies'];
  const classPath = ['target/classes', 'target/test-classes', 'target/dependency/*'];
  if (folder === '.') return { build: [...mvn, ...goals], classPath };
  const modules = [...project.read('pom.xml').matchAll(/<module>\s*([^<\s]+)/g)].map(([, path = '']) => path);
  if (modules.some((path) => `${folder}/`.startsWith(posix.join(path, '/'))))
    return { build: [...mvn, '--projects', folder, '--also-make', ...goals], classPath };
  // A build of its own takes the project from the local repository, which both sides share.
  const prepare = project.exists('pom.xml') ? [...mvn, 'install'] : undefined;
  return { prepare, build: [...mvn, '--file', `${folder}/pom.xml`, ...goals], classPath };
}

function gradle(project: ProjectTree, folder: string): Build {
  const program = [project.exists('gradlew') ? './gradlew' : 'gradle', '--quiet', '--no-daemon'];
  const place = folder === '.' ? [] : ['--project-dir', folder];
  return { build: [...program, ...place, 'clean', 'jmhJar'], classPath: ['build/libs/*'] };
}
