"""Makes every write safe to send twice: a repeat gets the first outcome, and does nothing."""
