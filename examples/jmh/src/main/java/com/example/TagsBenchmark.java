package com.example;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 10, time = 200, timeUnit = TimeUnit.MILLISECONDS)
public class TagsBenchmark {
    @Param("web")
    public String tag;

    @Benchmark
    public boolean isValid() {
        return Tags.isValid(tag);
    }

    @Benchmark
    public String normalise() {
        return Tags.normalise(tag);
    }
}
