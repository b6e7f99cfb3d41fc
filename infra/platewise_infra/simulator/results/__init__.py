"""The results of runs: the two CSV files, and the statistics made from them."""
