"""Each robot's catalogue and driver."""
