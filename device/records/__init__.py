"""The frozen records that pass between the other packages."""
