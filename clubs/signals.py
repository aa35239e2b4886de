from django.dispatch import Signal

# Sent with `club_id` when `hidden_names` may answer differently. It is sent inside the change's transaction and under
# the club's lock, so that a listener's new revision commits together with the hiding.
hiding_changed = Signal()
