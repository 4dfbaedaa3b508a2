"""From a name to one exact change, and the question about it. Nothing here runs a plugin or writes to a profile."""
