"""The screens that the person being screened sees."""
