"""Each scenario is a function of a `Bench`, and writes what it finds to the bench's report."""
