"""`make bench`: our engine beside a baseline and a floor, as ratios from one run."""
