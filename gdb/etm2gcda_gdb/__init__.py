"""Set up and drain the trace hardware of a Cortex-M, by memory reads and writes alone."""
