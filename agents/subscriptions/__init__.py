"""What a subscription is, what counts as news for it, and the runner that checks it."""
