"""Start instructions, modification and migration. Each is planned in full, and only then changes anything."""
