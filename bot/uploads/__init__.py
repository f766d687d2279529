"""What users bring is parsed in a worker process, within one bound on time and memory."""
