"""Games, positions, results and statistics, with no files and no drawing."""
