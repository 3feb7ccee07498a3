"""The audit log and its replay."""
