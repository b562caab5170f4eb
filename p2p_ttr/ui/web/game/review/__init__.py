"""The review of a finished game: a screen of the page, and the same as one file to share."""
