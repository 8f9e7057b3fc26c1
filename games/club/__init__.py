"""Club nights, on top of ordinary rooms. It may touch every other folder, and none touches it."""
