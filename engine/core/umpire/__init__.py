"""What an umpire may do to a game, whatever its rules say."""
