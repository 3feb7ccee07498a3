"""Goals: looking, searching, approaching and reporting, under a contract."""
