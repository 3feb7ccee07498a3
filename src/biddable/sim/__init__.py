"""Simulators that speak the robots' own wire protocols."""
