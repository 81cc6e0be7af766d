"""What all three frontends share."""
