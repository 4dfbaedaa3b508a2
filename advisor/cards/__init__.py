"""Results as people and models read them."""
