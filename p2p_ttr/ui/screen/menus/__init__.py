"""The pages that lead to a game: start, solo set-up, joining, saved games and the lobby."""
