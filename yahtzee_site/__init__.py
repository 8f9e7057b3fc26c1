"""The site around the games: settings, routes and the command. It may touch all of `games`."""
