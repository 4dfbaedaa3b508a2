"""The Whoosh schema and codec, and building and reading an index."""
