"""One folder for each language, their loaders, and the reading of what people say."""
