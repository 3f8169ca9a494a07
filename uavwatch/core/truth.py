"""The values of a true mask."""

BACKGROUND, UNSCORED, FOREGROUND = 0, 128, 255
