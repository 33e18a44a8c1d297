"""The person's web page: it draws a session's views, and lends it the browser's microphone and speaker."""
