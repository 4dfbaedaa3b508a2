"""What makes the repository a DSH plugin. Its Python runs before anything is installed, on the standard library."""
