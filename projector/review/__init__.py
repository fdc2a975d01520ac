"""What a linguist corrects, and in what order."""
