"""The load benchmark: `python -m benchmarks.load --help`. docs/performance.md has the method."""
