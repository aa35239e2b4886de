from django.dispatch import Signal

# Sent with a query set of `tournaments` that are about to be deleted, under their club's lock and while their results
# can still be read.
tournaments_deleting = Signal()
