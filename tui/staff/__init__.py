"""The screens behind the staff passphrase, and the set-up that chooses it."""
