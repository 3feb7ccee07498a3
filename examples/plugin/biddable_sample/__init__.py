"""Sample plug-ins for Biddable."""
