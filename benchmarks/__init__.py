"""Speed and memory, beside a peer or a baseline. Each module runs alone: `python -m benchmarks.NAME`."""
