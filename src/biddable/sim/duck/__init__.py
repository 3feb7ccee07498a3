"""A simulated Microduck that speaks its daemons' protocols."""
