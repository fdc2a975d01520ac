"""The draft treebank, and all that helps a linguist to correct it."""
