"""Measures nerprobe beside seqeval and CRFsuite. docs/benchmarks.md gives the method."""
