"""An icon that starts `voxcog serve`, for people who use no terminal."""
