"""The DSH on this machine: its profiles, installing into them, and attaching our tool to it."""
