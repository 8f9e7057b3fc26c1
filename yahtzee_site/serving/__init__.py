"""Starting Daphne and its workers. No other code knows Daphne, Autobahn or Twisted."""
