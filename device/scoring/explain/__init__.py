"""Why a classifier gave one person their probability."""
