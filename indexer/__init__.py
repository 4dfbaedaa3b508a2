"""From the registry feed to a Whoosh index, and reading that index."""
