"""From a request to its needs, exclusions, constraints and names."""
