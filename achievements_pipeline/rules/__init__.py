"""What can be earned: declarations, Boost's catalogue, ladders and ranks. No database, and no git."""
