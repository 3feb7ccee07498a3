"""The `biddable` command."""
