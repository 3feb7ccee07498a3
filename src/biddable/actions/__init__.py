"""What an action, a plan and a robot's state are."""
