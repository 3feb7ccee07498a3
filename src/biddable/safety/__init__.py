"""The rules and the gate. Pure: no clock, file or network."""
