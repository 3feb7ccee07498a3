"""From words to requests, and from verdicts to words."""
