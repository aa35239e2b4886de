from django.dispatch import Signal

# Sent with `club_id` when `hidden_names` may answer differently. It is sent inside the change's transaction and under
# the club's lock, so that a listener's new revision commits together with the hiding.
hiding_changed = Signal()

# Sent with a `club` that is about to be deleted, under its lock, so that whatever holds on to its games lets go.
club_deleting = Signal()
