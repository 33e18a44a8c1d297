"""What a result says, described once and rendered for a terminal, as HTML and as PDF."""
