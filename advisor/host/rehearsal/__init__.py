"""Whether a change would leave a DSH that works, found out away from the real profile."""
