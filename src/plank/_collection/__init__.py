"""Many games at once: filters, repeats, statistics and worker processes."""
