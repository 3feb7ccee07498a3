"""Talk to a legged robot, through a safety compiler."""
