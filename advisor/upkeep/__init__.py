"""Looking after what a profile has: listing it, auditing it and updating it."""
