"""What every device runs on: sources, child processes, watched threads and the machine."""
