"""The Magic phase of the fantasy rule sets. Each of them says what a spell does to its troops."""
