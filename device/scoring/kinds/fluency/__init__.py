"""Animal fluency: which animals were named, and in what runs."""
