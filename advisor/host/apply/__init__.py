"""Preparing a change in a copy of the profile, and moving it into the real one."""
